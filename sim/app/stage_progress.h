#pragma once

#include <vector>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// Which stages of one app are ready, how many tasks each still lacks, and which must be asked for.
class StageProgress {
 public:
  explicit StageProgress(const std::vector<StageSpec>& stages);

  void task_started(StageIndex stage) { ++at(stage).running; }
  void task_finished(StageIndex stage) {
    --at(stage).running;
    if (--at(stage).unfinished == 0) stage_finished(stage);
  }
  /// The task starts over, so its stage is asked for again.
  void task_lost(StageIndex stage);
  /// A new master knows nothing of what the last one asked for.
  void forget_asks();

  /// Whether a stage is to be asked for, or all are done.
  [[nodiscard]] bool has_news() const { return !to_ask_.empty() || all_done(); }
  /// Moves the stages to ask for now into `stages`, in their order.
  void take_stages_to_ask(std::vector<StageIndex>& stages);
  [[nodiscard]] int outstanding(StageIndex stage) const {
    const Stage& progress = stages_[static_cast<std::size_t>(stage)];
    return progress.unfinished - progress.running;
  }
  [[nodiscard]] bool all_done() const { return stages_left_ == 0; }

 private:
  struct Stage {
    int unfinished = 0;
    int running = 0;
    int blockers = 0;
    std::vector<StageIndex> successors;
  };

  Stage& at(StageIndex stage) { return stages_[static_cast<std::size_t>(stage)]; }
  void stage_finished(StageIndex stage);
  void release(std::vector<StageIndex> ready);

  std::vector<Stage> stages_;
  std::vector<StageIndex> to_ask_;
  std::size_t stages_left_;
};

}  // namespace fairway
