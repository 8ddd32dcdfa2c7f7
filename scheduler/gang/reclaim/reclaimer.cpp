#include "scheduler/gang/reclaim/reclaimer.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "scheduler/config/queues/queue_config.h"

namespace fairway {
namespace {

/// Guarantees rule out a cycle of evictions while room is all of a piece, but not on scattered nodes. This does.
constexpr int kMostStopsOfOneApp = 3;

Resources size_in(const Gang& gang, PartitionId partition) {
  Resources size;
  for (const GangPart& part : gang.parts) {
    if (part.partition == partition) size += part.size * part.count;
  }
  return size;
}

/// The part of `size` that the partition's free room lacks.
Resources shortage_of(const Ledger& ledger, PartitionId partition, Resources size) {
  for (const Node& node : ledger.nodes()) {
    if (node.live && node.partition == partition) size -= node.total - node.used;
  }
  return each_max(size, {});
}

}  // namespace

void Reclaimer::look_again() {
  holders_.reset();
  failed_.clear();
}

std::optional<Reclaim> Reclaimer::plan(AppId app, const Gang& gang, const Prepare& prepare) {
  const App& record = ledger_.app(app);
  const PartitionId partition = gang.hardest_part(nodes_.placer()).partition;
  const QueueId owed = owed_queue(record.queue, partition, size_in(gang, partition));
  const bool may_outrank =
      record.submission->gang_size > 0 && !quotas_.config(record.queue).intra_queue_preemption_disabled;
  if (owed == kNoId && !may_outrank) return std::nullopt;
  if (!failed_.emplace(record.queue, record.submission->user, quotas_.priority(app), gang).second) return std::nullopt;

  const std::vector<AppId> outranked = may_outrank ? outranked_by(app) : std::vector<AppId>{};
  if (owed == kNoId && outranked.empty()) return std::nullopt;
  std::optional<Reclaim> reclaim = search(app, gang, prepare(), owed, outranked);
  if (!reclaim) return std::nullopt;
  if (record.submission->gang_size > 0) count_stops(app, *reclaim);
  look_again();
  return reclaim;
}

std::optional<Reclaim> Reclaimer::search(AppId app, const Gang& gang, std::vector<GangLimit> limits, QueueId owed,
                                         const std::vector<AppId>& outranked) {
  const auto admits = [](const GangLimit& limit) { return limit.admits_gang_beside(limit.used); };
  if (std::ranges::all_of(limits, admits) && gang_fits(nodes_.placer(), gang)) {
    return Reclaim{{}, choose_gang(nodes_.placer(), gang).value_or(std::vector<GangMember>{})};
  }
  const QueueId leaf = ledger_.app(app).queue;
  const PartitionId partition = gang.hardest_part(nodes_.placer()).partition;
  const Resources size = size_in(gang, partition);
  const auto among = [&](std::vector<reclaim::Victim> victims) {
    return reclaim::search_victims(nodes_, quotas_, gang, limits, std::move(victims));
  };
  if (owed != kNoId) {
    if (auto reclaim = among(borrowers_outside(owed, app, partition, size))) return reclaim;
  }
  std::vector<reclaim::Victim> own;
  for (const AppId holder : outranked) std::ranges::move(victims_for(app, holder, partition), std::back_inserter(own));
  if (own.empty()) return std::nullopt;
  if (auto reclaim = among(own)) return reclaim;

  // What it takes from its own leaf may leave it owed the rest.
  limits.push_back({leaf, partition, nullptr, quotas_.held(leaf, partition), [&](const Resources& used) {
                      return quotas_.is_within_guarantee(ledger_, leaf, partition, used + size);
                    }});
  if (!limits.back().admits_gang_beside({})) return std::nullopt;
  std::ranges::move(borrowers_outside(leaf, app, partition, size), std::back_inserter(own));
  return among(std::move(own));
}

QueueId Reclaimer::owed_queue(QueueId leaf, PartitionId partition, const Resources& size) const {
  for (QueueId queue = leaf; queue != kRootQueue; queue = ledger_.queues()[queue].parent) {
    if (quotas_.is_within_guarantee(ledger_, queue, partition, quotas_.held(queue, partition) + size)) return queue;
  }
  return kNoId;
}

const std::map<QueueId, std::vector<AppId>>& Reclaimer::holders() {
  if (holders_) return *holders_;
  std::map<std::uint32_t, AppId> by_index;
  for (const Node& node : ledger_.nodes()) {
    for (const ContainerId id : node.containers) {
      const Container& container = ledger_.container(id);
      if (container.place_in_app == 0) by_index.emplace(ledger_.app(container.app).index, container.app);
    }
  }
  std::map<QueueId, std::vector<AppId>>& holders = holders_.emplace();
  // The newest first, which settles ties.
  for (auto app = by_index.rbegin(); app != by_index.rend(); ++app) {
    holders[ledger_.app(app->second).queue].push_back(app->second);
  }
  return holders;
}

std::vector<AppId> Reclaimer::outranked_by(AppId app) {
  std::vector<AppId> outranked;
  if (const auto own = holders().find(ledger_.app(app).queue); own != holders().end()) {
    std::ranges::copy_if(own->second, std::back_inserter(outranked),
                         [&](AppId other) { return quotas_.priority(other) < quotas_.priority(app); });
  }
  return outranked;
}

std::vector<reclaim::Victim> Reclaimer::borrowers_outside(QueueId owed, AppId app, PartitionId partition,
                                                          const Resources& size) {
  const Resources shortage = shortage_of(ledger_, partition, quotas_.counted(size));
  const bool is_shared = ledger_.partitions()[partition].shared;
  std::vector<reclaim::Victim> victims;
  for (const auto& [leaf, apps] : holders()) {
    if (is_within(ledger_, leaf, owed) || quotas_.config(leaf).preemption_disabled) continue;
    std::vector<QueueId> branch;
    for (QueueId queue = leaf; !is_within(ledger_, owed, queue); queue = ledger_.queues()[queue].parent) {
      branch.push_back(queue);
    }
    const bool borrows = std::ranges::none_of(branch, [&](QueueId queue) {
      return quotas_.is_within_guarantee(ledger_, queue, partition, quotas_.held(queue, partition));
    });
    if (!borrows && !is_shared) continue;
    const Resources excess = quotas_.held(leaf, partition) - ledger_.queues()[leaf].shares[partition].guaranteed;
    const bool is_blameless = !shortage.is_zero() && each_max(each_min(excess, shortage), {}).is_zero();
    for (const AppId holder : apps) {
      for (reclaim::Victim& victim : victims_for(app, holder, partition)) {
        // Work that only borrows a shared partition counts towards no guarantee, and has none.
        if (std::ranges::any_of(victim.containers, [&](ContainerId id) {
              return ledger_.nodes()[ledger_.container(id).node].partition == partition && nodes_.is_charged(id);
            })) {
          if (!borrows) continue;
          victim.borrowers = branch;
          std::get<bool>(victim.loss.rank) = is_blameless;
        }
        victims.push_back(std::move(victim));
      }
    }
  }
  return victims;
}

std::vector<reclaim::Victim> Reclaimer::victims_for(AppId app, AppId holder, PartitionId partition) const {
  const App& record = ledger_.app(holder);
  const bool is_for_gang = ledger_.app(app).submission->gang_size > 0;
  if (!is_for_gang && record.submission->gang_size == 0) return {};
  // Or a gang that was just given its kept room would lose it to the tasks that it was kept from.
  if (!is_for_gang && ledger_.now() - record.first_task.value_or(0) < quotas_.grace()) return {};
  reclaim::Harm worst = is_for_gang ? reclaim::Harm::kLosesMaster : reclaim::Harm::kStops;
  if (const auto stops = stops_.find(app); stops != stops_.end() && stops->second.contains(record.index) &&
                                           stops->second.at(record.index) >= kMostStopsOfOneApp) {
    worst = reclaim::Harm::kShrinks;
  }
  std::vector<reclaim::Victim> victims = reclaim::victims_of(nodes_, holder, partition);
  std::erase_if(victims, [&](const reclaim::Victim& victim) { return victim.harm() > worst; });
  // Where priority preempts, a victim that outranks others would only pass the loss on to them.
  const int priority = quotas_.config(record.queue).intra_queue_preemption_disabled ? 0 : quotas_.priority(holder);
  for (reclaim::Victim& victim : victims) std::get<int>(victim.loss.rank) = priority;
  return victims;
}

void Reclaimer::count_stops(AppId app, const Reclaim& reclaim) {
  std::set<std::uint32_t> stopped;
  for (const ContainerId id : reclaim.preempted) stopped.insert(ledger_.app(ledger_.container(id).app).index);
  for (const std::uint32_t index : stopped) ++stops_[app][index];
}

}  // namespace fairway
