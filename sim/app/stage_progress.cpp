#include "sim/app/stage_progress.h"

#include <algorithm>
#include <utility>

namespace fairway {

StageProgress::StageProgress(const std::vector<StageSpec>& stages)
    : stages_(stages.size()), stages_left_{stages.size()} {
  std::vector<StageIndex> ready;
  for (StageIndex stage = 0; std::cmp_less(stage, stages.size()); ++stage) {
    const StageSpec& spec = stages[static_cast<std::size_t>(stage)];
    at(stage).unfinished = spec.count;
    at(stage).blockers = static_cast<int>(spec.after.size());
    for (const StageIndex earlier : spec.after) at(earlier).successors.push_back(stage);
    if (spec.after.empty()) ready.push_back(stage);
  }
  release(std::move(ready));
}

[[gnu::cold]] void StageProgress::stage_finished(StageIndex stage) { release({stage}); }

void StageProgress::task_lost(StageIndex stage) {
  --at(stage).running;
  to_ask_.push_back(stage);
}

void StageProgress::forget_asks() {
  to_ask_.clear();
  for (StageIndex stage = 0; std::cmp_less(stage, stages_.size()); ++stage) {
    if (at(stage).blockers == 0 && outstanding(stage) > 0) to_ask_.push_back(stage);
  }
}

void StageProgress::take_stages_to_ask(std::vector<StageIndex>& stages) {
  stages.clear();
  if (to_ask_.empty()) return;
  std::sort(to_ask_.begin(), to_ask_.end());
  stages.assign(to_ask_.begin(), std::unique(to_ask_.begin(), to_ask_.end()));
  to_ask_.clear();
}

/// Each stage of `ready` has no blocker left: it is either to be asked for, or done and no blocker itself.
void StageProgress::release(std::vector<StageIndex> ready) {
  while (!ready.empty()) {
    const StageIndex stage = ready.back();
    ready.pop_back();
    if (at(stage).unfinished > 0) {
      to_ask_.push_back(stage);
      continue;
    }
    --stages_left_;
    for (const StageIndex later : at(stage).successors) {
      if (--at(later).blockers == 0) ready.push_back(later);
    }
  }
}

}  // namespace fairway
