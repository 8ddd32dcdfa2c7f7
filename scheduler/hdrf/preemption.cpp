#include "scheduler/hdrf/preemption.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "scheduler/hdrf/entitlements.h"
#include "scheduler/hdrf/eviction.h"

namespace fairway {
namespace {

/// Whose ideals a claim is judged by.
enum class Scope { kLeaves, kApps };

class Round {
 public:
  Round(const PreemptionSetup& setup, PartitionId partition)
      : setup_{setup},
        ledger_{setup.allocator.ledger()},
        partition_{partition},
        due_{ledger_, setup.claims, partition, setup.settings.dead_band} {}

  void between_leaves(std::span<const AppId> claimants) {
    std::set<AppId> holders = setup_.claims.contenders_in(partition_);
    const std::set<AppId> borrowers = setup_.claims.contenders_in(partition_ + ledger_.partitions().size());
    holders.insert(borrowers.begin(), borrowers.end());
    serve(claimants, {holders.begin(), holders.end()}, Scope::kLeaves);
  }

  void within_leaves(std::span<const AppId> claimants) {
    std::map<QueueId, std::vector<AppId>> by_leaf;
    for (const AppId app : claimants) by_leaf[ledger_.app(app).queue].push_back(app);
    for (const auto& [leaf, own] : by_leaf) serve(own, due_.apps_of(leaf), Scope::kApps);
  }

 private:
  static constexpr double kSlack = 1e-8;

  bool may_lose(ContainerId id, Scope scope) {
    const Container& container = ledger_.container(id);
    if (container.stage == kMasterStage || ledger_.nodes()[container.node].partition != partition_) return false;
    if (container.due <= ledger_.now() + setup_.settings.timing.wait) return false;
    if (setup_.claims.pool_of(id) != partition_) return true;  // It only borrows the partition.
    return scope == Scope::kLeaves ? due_.leaf_may_lose(container.app, *container.size)
                                   : due_.app_may_lose(container.app, *container.size);
  }

  std::vector<ContainerId> candidates(const std::vector<AppId>& holders, Scope scope) {
    std::vector<std::tuple<bool, std::uint64_t, ContainerId>> order;
    for (const AppId app : holders) {
      const App& record = ledger_.app(app);
      if (record.submission->gang_size > 0 || setup_.queues[record.queue].preemption_disabled) continue;
      for (const ContainerId id : record.containers) {
        if (!may_lose(id, scope)) continue;
        order.emplace_back(setup_.claims.pool_of(id) != partition_, ledger_.container(id).serial, id);
      }
    }
    std::ranges::sort(order, std::greater{});
    std::vector<ContainerId> ids;
    ids.reserve(order.size());
    for (const auto& entry : order) ids.push_back(std::get<ContainerId>(entry));
    return ids;
  }

  /// One task or gang at a time, to the claimant that holds least.
  void serve(std::span<const AppId> claimants, const std::vector<AppId>& holders, Scope scope) {
    std::optional<Eviction> eviction;  // Made at the first need, since it lists containers.
    std::set<std::tuple<double, std::uint32_t, AppId>> line;
    const auto line_up = [&](AppId app) {
      line.emplace(due_.share_of(setup_.claims.tree(partition_).held_by_app(app)), ledger_.app(app).index, app);
    };
    std::ranges::for_each(claimants, line_up);
    std::map<std::uint32_t, double> allowances;  // What each leaf, or each app, may still gain in this round.
    while (!line.empty() && gained_ + kSlack < setup_.settings.round_limit) {
      const AppId app = std::get<2>(line.extract(line.begin()).value());
      const bool is_leaf = scope == Scope::kLeaves;
      const auto [allowance, is_first] =
          allowances.try_emplace(is_leaf ? std::uint32_t{ledger_.app(app).queue} : std::uint32_t{app});
      if (is_first) {
        allowance->second = setup_.settings.pace * (is_leaf ? due_.leaf_shortfall(app) : due_.app_shortfall(app));
      }
      if (allowance->second <= kSlack) continue;
      for (const std::vector<GangPart>& parts : next_asks(app)) {
        Resources size;
        for (const GangPart& part : parts) size += ledger_.app(app).ask(part.stage).request->size * part.count;
        if (!(is_leaf ? due_.leaf_may_gain(app, size) : due_.app_may_gain(app, size))) continue;
        if (!eviction) {
          eviction.emplace(setup_.allocator, setup_.claims, candidates(holders, scope),
                           [&](ContainerId id) { return may_lose(id, scope); });
        }
        if (!start(app, parts, size, *eviction)) continue;
        allowance->second -= due_.share_of(size);
        gained_ += due_.share_of(size);
        line_up(app);
        break;
      }
    }
  }

  /// What the app could start next in this partition: its gang, or one task of any open stage.
  [[nodiscard]] std::vector<std::vector<GangPart>> next_asks(AppId app) const {
    std::vector<std::vector<GangPart>> asks;
    if (setup_.allocator.awaits_gang(app)) {
      // Members are placed one by one here, which cannot mind the network.
      Gang gang = setup_.allocator.gang_of(app);
      if (gang.topology.preferred == NetworkLevel::kCluster) asks.push_back(std::move(gang.parts));
    } else {
      for (const StageIndex stage : setup_.claims.open_stages(app)) {
        asks.push_back({{stage, setup_.allocator.shapes(app, stage).front(), 1}});
      }
    }
    const auto is_elsewhere = [&](const GangPart& part) {
      return setup_.claims.home_of(app, part.stage) != partition_;
    };
    std::erase_if(asks, [&](const auto& parts) { return std::ranges::any_of(parts, is_elsewhere); });
    return asks;
  }

  bool start(AppId app, const std::vector<GangPart>& parts, const Resources& size, Eviction& eviction) {
    const auto& reservation = setup_.gangs.kept_room();
    const bool has_reservation = reservation && reservation->app() == app;
    if (has_reservation) setup_.gangs.set_holding(false);
    bool fits = eviction.make_headroom(partition_, ledger_.app(app).queue, size);
    for (const GangPart& part : parts) {
      for (int placed = 0; fits && placed < part.count; ++placed)
        fits = eviction.make_room(app, part.stage, part.shape);
    }
    if (!fits) {
      eviction.abandon();
      setup_.gangs.set_holding(true);
      return false;
    }
    setup_.gangs.start_in_freed_room(app, eviction.commit());
    return true;
  }

  const PreemptionSetup& setup_;
  const Ledger& ledger_;
  PartitionId partition_;
  Entitlements due_;
  double gained_ = 0;  ///< By all claimants together, as a share.
};

}  // namespace

void preempt_for(const PreemptionSetup& setup, std::span<const AppId> claimants) {
  for (PartitionId partition = 0; partition < setup.allocator.ledger().partitions().size(); ++partition) {
    std::vector<AppId> here;
    for (const AppId app : claimants) {
      if (setup.claims.is_in(app, partition)) here.push_back(app);
    }
    if (here.empty()) continue;
    Round round{setup, partition};
    round.between_leaves(here);
    round.within_leaves(here);
  }
}

}  // namespace fairway
