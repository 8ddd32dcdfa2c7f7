#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/resource/resources.h"

namespace fairway {

/// Names the slots of `Resources`. GPUs always have their slot, but count only once something declares them.
class ResourceTypes {
 public:
  static constexpr std::string_view kGpuName = "yarn.io/gpu";
  static constexpr std::int64_t kFractionScale = 1000;

  /// The slot of `name`, which is given one if it is new. Empty when every slot is taken.
  std::optional<std::size_t> declare(std::string_view name);
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  /// One past the last slot in use.
  [[nodiscard]] std::size_t size() const { return names_.size() == kGpus + 1 && !has_gpus_ ? kGpus : names_.size(); }
  [[nodiscard]] bool is_declared(std::size_t type) const { return type < size() && (type != kGpus || has_gpus_); }
  [[nodiscard]] const std::string& name(std::size_t type) const { return names_[type]; }

  /// Counts vcores and GPUs in thousandths, for a scenario that asks for fractions of them.
  void allow_fractions() { has_fractions_ = true; }
  [[nodiscard]] bool has_fractions() const { return has_fractions_; }
  /// How many counts in a `Resources` make one MiB, vcore, GPU or other unit.
  [[nodiscard]] std::int64_t scale(std::size_t type) const {
    return has_fractions_ && (type == kVcores || type == kGpus) ? kFractionScale : 1;
  }

  /// One amount for people: "1.5 GiB", "2 vcores", "1 GPU".
  [[nodiscard]] std::string describe(std::size_t type, std::int64_t amount) const;
  /// Memory, vcores and whatever else is not zero: "4 GiB, 2 vcores, 1 GPU".
  [[nodiscard]] std::string describe(const Resources& resources) const;

 private:
  std::vector<std::string> names_{"memory-mb", "vcores", std::string{kGpuName}};
  bool has_gpus_ = false;
  bool has_fractions_ = false;
};

}  // namespace fairway
