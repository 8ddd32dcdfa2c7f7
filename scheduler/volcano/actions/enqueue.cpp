#include "scheduler/volcano/actions/session.h"
#include "scheduler/volcano/plugins/quotas.h"

namespace fairway::volcano {

void Session::enqueue() {
  Lines<Job*> lines{state_};
  for (Job* job : state_.jobs) {
    if (job->phase == Phase::kPending) lines.add(job->queue, job);
  }
  // Admission changes no share, so a queue has all its turns at once.
  while (!lines.queues.empty()) {
    for (auto& jobs = lines.jobs[lines.queues.pop()]; !jobs.empty();) {
      Job& job = *jobs.pop();
      if (const auto hold = admit(state_, job)) {
        job.hold = *hold;
      } else {
        job.phase = Phase::kInqueue;
        decisions_.phases_changed = true;
      }
    }
  }
}

}  // namespace fairway::volcano
