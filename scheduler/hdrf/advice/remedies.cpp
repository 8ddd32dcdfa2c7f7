#include "scheduler/hdrf/advice/remedies.h"

#include "scheduler/advice/queue_remedies.h"

namespace fairway {

std::vector<Remedy> hdrf_remedies(const BlockedApp& blocked) {
  std::vector<Remedy> remedies = queue_tree_remedies(blocked);
  if (blocked.is_refusal || blocked.cause == Cause::kQueueMaximum) return remedies;
  Remedy preemption = QueueRemedies{blocked}.preemption();
  preemption.strengths.push_back(preempting({{"max_wait_before_kill", "5000"}}));
  remedies.insert(remedies.begin(), preemption);
  return remedies;
}

}  // namespace fairway
