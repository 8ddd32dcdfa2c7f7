#include "scheduler/hdrf/preemption.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "scheduler/hdrf/eviction.h"
#include "scheduler/hdrf/fair_shares.h"

namespace fairway {
namespace {

/// Covers the rounding of weights, which are `float`s.
constexpr double kSlack = 1e-6;

/// What an app, or its whole leaf, holds and is due.
struct Account {
  const Resources& held;
  const FluidAmounts& due;
};
using AccountOf = std::function<Account(AppId)>;

class Round {
 public:
  Round(const PreemptionSetup& setup, PartitionId partition)
      : setup_{setup},
        ledger_{setup.seating.ledger()},
        partition_{partition},
        tree_{setup.claims.tree(partition)},
        total_{to_fluid(ledger_.partitions()[partition].total)} {}

  void between_leaves(std::span<const AppId> claimants) {
    const std::set<AppId>& apps = setup_.claims.apps_in(partition_);
    LeafDemands demands;
    for (const AppId app : apps) {
      const Resources demand = demand_of(app);
      demands[{ledger_.app(app).queue, types_in(demand)}] += demand;
    }
    const std::vector<FluidAmounts> due =
        fair_shares(ledger_.queues(), partition_, ledger_.partitions()[partition_].total, demands);
    std::set<AppId> holders = setup_.claims.apps_in(partition_ + ledger_.partitions().size());
    holders.insert(apps.begin(), apps.end());
    serve(claimants, {holders.begin(), holders.end()}, [&](AppId app) {
      const QueueId leaf = ledger_.app(app).queue;
      return Account{tree_.held_by_queue(leaf), due[leaf]};
    });
  }

  void within_leaves(std::span<const AppId> claimants) {
    std::map<QueueId, std::vector<AppId>> claiming;
    for (const AppId app : claimants) claiming[ledger_.app(app).queue].push_back(app);
    std::map<QueueId, std::vector<AppId>> members;
    for (const AppId app : setup_.claims.apps_in(partition_)) members[ledger_.app(app).queue].push_back(app);
    for (const auto& [leaf, own_claimants] : claiming) {
      const std::vector<AppId>& apps = members[leaf];
      if (apps.size() < 2) continue;
      const Resources room = tree_.held_by_queue(leaf) + setup_.claims.free_in(partition_);
      std::vector<FluidClaim> claims{{0, 1, total_}, {0, 1, to_fluid(each_min(room, tree_.rule(leaf).maximum))}};
      for (const AppId app : apps) claims.push_back({1, 1, total_, to_fluid(demand_of(app))});
      const std::vector<FluidAmounts> due = fluid_shares(claims);
      serve(own_claimants, apps, [&](AppId app) {
        return Account{tree_.held_by_app(app), due[2 + (std::ranges::lower_bound(apps, app) - apps.begin())]};
      });
    }
  }

 private:
  [[nodiscard]] Resources demand_of(AppId app) const {
    Resources demand = tree_.held_by_app(app);
    if (setup_.claims.waiting_since(app) == kForever) return demand;
    for (const StageIndex stage : setup_.claims.open_stages(app)) {
      const Ask& ask = ledger_.app(app).ask(stage);
      if (setup_.claims.home_of(app, stage) == partition_) demand += ask.request->size * ask.count;
    }
    return demand;
  }

  /// A container is judged by the resource of which it takes the largest share.
  [[nodiscard]] std::size_t dominant_type(const Resources& size) const {
    const auto share = [&](std::size_t type) {
      return total_[type] > 0 ? static_cast<double>(size[type]) / total_[type] : 0;
    };
    std::size_t dominant = 0;
    for (std::size_t type = 1; type < kMaxResourceTypes; ++type) {
      if (share(type) > share(dominant)) dominant = type;
    }
    return dominant;
  }

  [[nodiscard]] bool may_gain(const Account& account, const Resources& size) const {
    const std::size_t type = dominant_type(size);
    return static_cast<double>(account.held[type] + size[type]) <= account.due[type] * (1 + kSlack);
  }

  [[nodiscard]] bool may_lose(ContainerId id, const AccountOf& account_of) const {
    const Container& container = ledger_.container(id);
    if (container.stage == kMasterStage || ledger_.nodes()[container.node].partition != partition_) return false;
    if (setup_.claims.pool_of(id) != partition_) return true;  // It only borrows the partition.
    const Account account = account_of(container.app);
    const std::size_t type = dominant_type(*container.size);
    return static_cast<double>(account.held[type] - (*container.size)[type]) >= account.due[type] * (1 - kSlack);
  }

  [[nodiscard]] std::vector<ContainerId> candidates(const std::vector<AppId>& holders,
                                                    const AccountOf& account_of) const {
    std::vector<std::tuple<bool, std::uint64_t, ContainerId>> order;
    for (const AppId app : holders) {
      const App& record = ledger_.app(app);
      if (record.submission->gang_size > 0 || setup_.queues[record.queue].preemption_disabled) continue;
      for (const ContainerId id : record.containers) {
        if (!may_lose(id, account_of)) continue;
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
  void serve(std::span<const AppId> claimants, const std::vector<AppId>& holders, const AccountOf& account_of) {
    std::optional<Eviction> eviction;  // Made at the first need, since it lists containers.
    std::set<std::tuple<double, std::uint32_t, AppId>> line;
    const auto line_up = [&](AppId app) {
      line.emplace(dominant_share(to_fluid(tree_.held_by_app(app)), total_), ledger_.app(app).index, app);
    };
    std::ranges::for_each(claimants, line_up);
    while (!line.empty()) {
      const AppId app = std::get<2>(line.extract(line.begin()).value());
      for (const std::vector<GangPart>& parts : next_asks(app)) {
        Resources size;
        for (const GangPart& part : parts) size += ledger_.app(app).ask(part.stage).request->size * part.count;
        if (!may_gain(account_of(app), size)) continue;
        if (!eviction) {
          eviction.emplace(setup_.seating, setup_.claims, candidates(holders, account_of),
                           [&](ContainerId id) { return may_lose(id, account_of); });
        }
        if (!start(app, parts, size, *eviction)) continue;
        line_up(app);
        break;
      }
    }
  }

  /// What the app could start next in this partition: its gang, or one task of any open stage.
  [[nodiscard]] std::vector<std::vector<GangPart>> next_asks(AppId app) const {
    std::vector<std::vector<GangPart>> asks;
    if (setup_.seating.awaits_gang(app)) {
      asks.push_back(setup_.seating.gang_of(app));
    } else {
      for (const StageIndex stage : setup_.claims.open_stages(app)) {
        asks.push_back({{stage, setup_.seating.shapes(app, stage).front(), 1}});
      }
    }
    const auto is_elsewhere = [&](const GangPart& part) {
      return setup_.claims.home_of(app, part.stage) != partition_;
    };
    std::erase_if(asks, [&](const auto& parts) { return std::ranges::any_of(parts, is_elsewhere); });
    return asks;
  }

  bool start(AppId app, const std::vector<GangPart>& parts, const Resources& size, Eviction& eviction) {
    const auto& reservation = setup_.gangs.reservation();
    const bool has_reservation = reservation && reservation->app() == app;
    if (has_reservation) setup_.gangs.set_holding(false);
    bool fits = eviction.make_headroom(partition_, ledger_.app(app).queue, size);
    for (const GangPart& part : parts) {
      for (int seated = 0; fits && seated < part.count; ++seated)
        fits = eviction.make_room(app, part.stage, part.shape);
    }
    if (!fits) {
      eviction.abandon();
      setup_.gangs.set_holding(true);
      return false;
    }
    const std::vector<GangMember> members = eviction.commit();
    if (setup_.seating.awaits_gang(app)) {
      setup_.gangs.forget(app);
      setup_.seating.start_gang(app, members);
    } else {
      setup_.seating.start(app, members[0].stage, members[0].shape, members[0].spot);
    }
    setup_.gangs.reconsider();
    return true;
  }

  const PreemptionSetup& setup_;
  const Ledger& ledger_;
  PartitionId partition_;
  const ShareTree& tree_;
  FluidAmounts total_;
};

}  // namespace

void preempt_for(const PreemptionSetup& setup, std::span<const AppId> claimants) {
  for (PartitionId partition = 0; partition < setup.seating.ledger().partitions().size(); ++partition) {
    std::vector<AppId> here;
    for (const AppId app : claimants) {
      if (setup.claims.apps_in(partition).contains(app)) here.push_back(app);
    }
    if (here.empty()) continue;
    Round round{setup, partition};
    round.between_leaves(here);
    round.within_leaves(here);
  }
}

}  // namespace fairway
