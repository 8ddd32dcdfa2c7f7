#include "scheduler/hdrf/entitlements.h"

#include <algorithm>

namespace fairway {
namespace {

/// Covers the rounding of weights, which are `float`s.
constexpr double kSlack = 1e-6;

bool is_below(double share, double limit) { return share < limit * (1 - kSlack); }

}  // namespace

Entitlements::Entitlements(const Ledger& ledger, const Claims& claims, PartitionId partition, double dead_band)
    : ledger_{ledger},
      claims_{claims},
      partition_{partition},
      dead_band_{dead_band},
      tree_{claims.tree(partition)},
      total_{to_fluid(ledger.partitions()[partition].total)} {
  LeafDemands demands;
  for (const AppId app : claims.contenders_in(partition)) {
    const Resources& demand = demands_[app] = demand_of(app);
    apps_[ledger.app(app).queue].push_back(app);
    demands[{ledger.app(app).queue, types_in(demand)}] += demand;
  }
  queue_ideals_ = fair_shares(ledger.queues(), partition, ledger.partitions()[partition].total, demands);
}

Resources Entitlements::demand_of(AppId app) const {
  Resources demand = tree_.held_by_app(app);
  if (claims_.waiting_since(app) == kForever) return demand;
  for (const StageIndex stage : claims_.open_stages(app)) {
    const Ask& ask = ledger_.app(app).ask(stage);
    if (claims_.home_of(app, stage) == partition_) demand += ask.request->size * ask.count;
  }
  return demand;
}

double Entitlements::ideal_of_leaf(QueueId leaf) const {
  const auto ideal = queue_ideals_.find(leaf);
  return ideal == queue_ideals_.end() ? 0 : dominant_share(ideal->second, total_);
}

double Entitlements::ideal_of(AppId app) {
  if (const auto known = app_ideals_.find(app); known != app_ideals_.end()) return known->second;
  // The apps share their leaf's ideal and whatever no leaf is due, since their own mix may differ from their sum's.
  const QueueId leaf = ledger_.app(app).queue;
  FluidAmounts room = total_;
  for (QueueId queue = leaf; queue != kNoId; queue = tree_.rule(queue).parent) {
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      const double spare = static_cast<double>(tree_.rule(queue).maximum[type]) - queue_ideals_[queue][type];
      room[type] = std::min(room[type], queue_ideals_[leaf][type] + std::max(0.0, spare));
    }
  }
  std::vector<FluidClaim> claims{{0, 1, total_}, {0, 1, room}};
  for (const AppId member : apps_[leaf]) claims.push_back({1, 1, total_, to_fluid(demands_[member])});
  const std::vector<FluidAmounts> shares = fluid_shares(claims);
  std::size_t next = 2;
  for (const AppId member : apps_[leaf]) app_ideals_[member] = dominant_share(shares[next++], total_);
  return app_ideals_[app];
}

bool Entitlements::may_gain(const Resources& held, const Resources& size, double ideal) const {
  return is_below(share_of(held) * (1 + dead_band_), ideal) && !is_below(ideal, share_of(held + size));
}

// The last container may take a borrower past its ideal, or a claim smaller than that container could never be met.
bool Entitlements::may_lose(const Resources& held, const Resources& size, double ideal, double guarantee) const {
  const double due = std::min(ideal, guarantee);
  return is_below(std::max(ideal, due * (1 + dead_band_)), share_of(held)) && !is_below(share_of(held - size), due);
}

double Entitlements::leaf_shortfall(AppId app) const {
  const QueueId leaf = ledger_.app(app).queue;
  return ideal_of_leaf(leaf) - share_of(tree_.held_by_queue(leaf));
}

bool Entitlements::leaf_may_gain(AppId app, const Resources& size) const {
  const QueueId leaf = ledger_.app(app).queue;
  return may_gain(tree_.held_by_queue(leaf), size, ideal_of_leaf(leaf));
}

bool Entitlements::leaf_may_lose(AppId app, const Resources& size) {
  const QueueId leaf = ledger_.app(app).queue;
  const double guarantee = share_of(ledger_.queues()[leaf].shares[partition_].guaranteed);
  return may_lose(tree_.held_by_queue(leaf), size, ideal_of_leaf(leaf), guarantee) &&
         is_below(ideal_of(app), share_of(tree_.held_by_app(app)));
}

bool Entitlements::app_may_gain(AppId app, const Resources& size) {
  return apps_[ledger_.app(app).queue].size() > 1 && may_gain(tree_.held_by_app(app), size, ideal_of(app));
}

bool Entitlements::app_may_lose(AppId app, const Resources& size) {
  const QueueId leaf = ledger_.app(app).queue;
  const double equal_part = ideal_of_leaf(leaf) / static_cast<double>(apps_[leaf].size());
  return may_lose(tree_.held_by_app(app), size, ideal_of(app), equal_part);
}

}  // namespace fairway
