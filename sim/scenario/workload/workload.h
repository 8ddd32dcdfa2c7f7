#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// The apps of a scenario in file order. Runs share one, from any thread, and unpack an app only while it lives.
class Workload {
 public:
  virtual ~Workload() = default;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  [[nodiscard]] virtual AppSpec app(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Millis submit_time(std::uint32_t index) const = 0;
  [[nodiscard]] virtual std::optional<std::uint32_t> find(std::string_view name) const = 0;
  /// The apps that name others in `after`, in file order.
  [[nodiscard]] virtual const std::vector<std::uint32_t>& dependent_apps() const = 0;
  /// Whether any app says when it really ran.
  [[nodiscard]] virtual bool has_recorded_times() const { return false; }
};

}  // namespace fairway
