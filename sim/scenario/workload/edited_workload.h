#pragma once

#include <memory>
#include <utility>

#include "sim/scenario/workload/workload.h"

namespace fairway {

/// Another workload, seen through a change. It passes on whatever a subclass does not override.
class EditedWorkload : public Workload {
 public:
  explicit EditedWorkload(std::shared_ptr<const Workload> plain) : plain_{std::move(plain)} {}

  [[nodiscard]] std::uint32_t size() const override { return plain_->size(); }
  [[nodiscard]] AppSpec app(std::uint32_t index) const override { return plain_->app(index); }
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override { return plain_->submit_time(index); }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const override { return plain_->find(name); }
  [[nodiscard]] const std::vector<std::uint32_t>& dependent_apps() const override { return plain_->dependent_apps(); }
  [[nodiscard]] bool has_recorded_times() const override { return plain_->has_recorded_times(); }

 private:
  std::shared_ptr<const Workload> plain_;
};

}  // namespace fairway
