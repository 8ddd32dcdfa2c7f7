#pragma once

#include <memory>
#include <vector>

#include "sim/scenario/scenario.h"
#include "sim/scenario/workload/packed_workload.h"

namespace fairway {

/// Builds a scenario's next workload from apps of its present one, and keeps what refers to them in step.
class WorkloadRewrite {
 public:
  explicit WorkloadRewrite(Scenario& scenario) : scenario_{scenario}, new_index_(scenario.workload->size(), kGone) {}

  /// `app` is the one at `index`, as it is to be. Its first copy keeps its name, and later ones are numbered.
  void add(std::uint32_t index, AppSpec app);
  [[nodiscard]] bool has(std::uint32_t index) const { return new_index_[index] != kGone; }
  /// An app no longer waits for one that is gone, and no event kills it.
  void finish();

 private:
  static constexpr std::uint32_t kGone = UINT32_MAX;

  Scenario& scenario_;
  std::shared_ptr<PackedWorkload> apps_ = std::make_shared<PackedWorkload>();
  std::vector<std::uint32_t> new_index_;
  std::vector<std::pair<std::uint32_t, std::vector<std::uint32_t>>> after_;
};

}  // namespace fairway
