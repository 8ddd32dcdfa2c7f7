#include "scheduler/volcano/state/state.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "scheduler/volcano/plugins/quotas.h"

namespace fairway::volcano {
namespace {

/// Where a pod of some status counts, each as 0 or 1.
struct Presence {
  int takes_room;  ///< On its node at present.
  int is_charged;  ///< To its job and queue, and on its node once the evicted pods have gone.
  int has_started;
};

constexpr Presence presence_of(PodStatus status) {
  switch (status) {
    case PodStatus::kAllocated:
    case PodStatus::kBinding:
      return {1, 1, 0};
    case PodStatus::kPipelined:
      return {0, 1, 0};
    case PodStatus::kRunning:
      return {1, 1, 1};
    case PodStatus::kReleasing:
      return {1, 0, 1};
    default:
      return {0, 0, 0};
  }
}

void list_on_node(Pod& pod, bool is_running, std::vector<Pod*>& running) {
  const auto name = [](const Pod* other) {
    return std::tuple{job_of(*other).serial, other->stage->index, other->index};
  };
  const auto place = std::ranges::lower_bound(running, name(&pod), {}, name);
  if (is_running) {
    running.insert(place, &pod);
  } else {
    assert(place != running.end() && *place == &pod);
    running.erase(place);
  }
}

}  // namespace

void State::set_status(Pod& pod, PodStatus status) {
  Stage& stage = *pod.stage;
  Job& job = *stage.job;
  const PodStatus old = std::exchange(pod.status, status);
  --job.by_status[static_cast<std::size_t>(old)];
  ++job.by_status[static_cast<std::size_t>(status)];
  stage.pending.set(pod.index, status == PodStatus::kPending);
  stage.absent.set(pod.index, status == PodStatus::kAbsent);
  if (stage.shape->is_best_effort) {
    job.pending_best_effort += (status == PodStatus::kPending ? 1 : 0) - (old == PodStatus::kPending ? 1 : 0);
  }
  note_change();

  const Presence before = presence_of(old);
  const Presence after = presence_of(status);
  const int room = after.takes_room - before.takes_room;
  const int charge = after.is_charged - before.is_charged;
  const int started = after.has_started - before.has_started;
  if (room == 0 && charge == 0 && started == 0) return;
  const Amounts& request = stage.shape->request;
  NodeState& node = nodes.edit(pod.node);
  if (started != 0) list_on_node(pod, started > 0, node.running);
  if (room != 0) node.idle.add(request, -room);
  // It is the predicates plugin that tells the scorers what a session has done so far.
  if (const int load = conf.loads(Plugin::kPredicates) ? charge : started; load != 0) node.load.add(request, load);
  if (charge == 0) return;
  node.future_idle.add(request, -charge);
  job.allocated.add(request, charge);
  job.share = dominant_share(job.allocated, total);
  Queue& leaf = queues[job.queue];
  for (const QueueId queue : leaf.lineage) queues[queue].allocated.add(request, charge);
  update_shares(leaf);
}

void State::recount(std::vector<QueueSpec> specs) {
  total = Amounts::from(ledger.total(), ledger.types(), kPodsPerNode * ledger.live_nodes());
  for (Job* job : jobs) job->share = dominant_share(job->allocated, total);
  queues.resize(specs.size());
  for (QueueId id = 0; id < specs.size(); ++id) {
    Queue& queue = queues[id];
    queue.spec = std::move(specs[id]);
    queue.lineage = queue.spec.parent == kNoId ? std::vector<QueueId>{} : queues[queue.spec.parent].lineage;
    queue.lineage.push_back(id);
  }
  note_change();
}

}  // namespace fairway::volcano
