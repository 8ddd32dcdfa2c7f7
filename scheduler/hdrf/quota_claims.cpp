#include "scheduler/hdrf/quota_claims.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "scheduler/gang/reclaim/victims.h"

namespace fairway {

void QuotaClaims::app_removed(AppId app) {
  gang_apps_ -= ledger_.app(app).submission->gang_size > 0 ? 1 : 0;
  reclaimer_.app_removed(app);
}

bool QuotaClaims::start_one_gang(std::span<const AppId> claimants) {
  std::vector<AppId> gangs;
  std::ranges::copy_if(claimants, std::back_inserter(gangs), [&](AppId app) { return allocator_.awaits_gang(app); });
  // From the leaf that uses least of its guarantee.
  std::ranges::stable_sort(gangs, {}, [&](AppId app) {
    const QueueId leaf = ledger_.app(app).queue;
    const PartitionId partition = claims_.home_of(app, claims_.open_stages(app).front());
    return reclaim::share_of(ledger_, partition, held(leaf, partition)) /
           reclaim::share_of(ledger_, partition, ledger_.queues()[leaf].shares[partition].guaranteed);
  });
  reclaimer_.look_again();
  return std::ranges::any_of(gangs, [&](AppId app) { return start(app, allocator_.gang_of(app)); });
}

void QuotaClaims::start_tasks(std::span<const AppId> claimants, Millis grace) {
  grace_ = grace;
  if (gang_apps_ == 0) return;
  reclaimer_.look_again();
  for (const AppId app : claimants) {
    const App& record = ledger_.app(app);
    const std::optional<KeptRoom>& kept = gangs_.kept_room();
    // Small tasks must not starve a gang of their own leaf.
    if (record.submission->gang_size > 0 || (kept && ledger_.app(kept->app()).queue == record.queue)) continue;
    for (const StageIndex stage : std::vector{claims_.open_stages(app)}) {
      const Gang task{{{stage, allocator_.shapes(app, stage).front(), 1, record.ask(stage).request->size,
                        claims_.home_of(app, stage)}}};
      while (record.ask(stage).count > 0 && start(app, task)) continue;
    }
  }
}

bool QuotaClaims::start(AppId app, const Gang& gang) {
  const std::optional<Reclaim> reclaim = reclaimer_.plan(app, gang, [&] {
    gangs_.set_holding(false);
    WaitingGangs::Sizes sizes;
    for (const GangPart& part : gang.parts) sizes[part.partition] += part.size * part.count;
    return gangs_.maximums_for(ledger_.app(app).queue, sizes);
  });
  if (reclaim) {
    for (const ContainerId id : reclaim->preempted) allocator_.end(id, ContainerOutcome::kPreempted);
    gangs_.start_in_freed_room(app, reclaim->members);
  }
  gangs_.set_holding(true);
  return reclaim.has_value();
}

}  // namespace fairway
