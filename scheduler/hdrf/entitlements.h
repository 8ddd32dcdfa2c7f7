#pragma once

#include <map>
#include <vector>

#include "scheduler/hdrf/claims.h"
#include "scheduler/hdrf/fair_shares.h"

namespace fairway {

/// Weighs what leaves and apps hold in one partition against their fluid ideals. The ideals follow from demands alone,
/// which preemption does not change, and each holder is judged by one number, lest room pass back and forth.
class Entitlements {
 public:
  Entitlements(const Ledger& ledger, const Claims& claims, PartitionId partition, double dead_band);

  [[nodiscard]] const std::vector<AppId>& apps_of(QueueId leaf) { return apps_[leaf]; }
  [[nodiscard]] double share_of(const Resources& amounts) const { return dominant_share(to_fluid(amounts), total_); }

  /// What the app's leaf, or the app, lacks of its ideal share.
  [[nodiscard]] double leaf_shortfall(AppId app) const;
  double app_shortfall(AppId app) { return ideal_of(app) - share_of(tree_.held_by_app(app)); }

  /// Whether the app's leaf is below its ideal by more than the dead band, and would not pass it.
  [[nodiscard]] bool leaf_may_gain(AppId app, const Resources& size) const;
  /// Whether the app and its leaf are above their ideals, the leaf is beyond the dead band, and it would keep its
  /// ideal or its guarantee.
  bool leaf_may_lose(AppId app, const Resources& size);
  bool app_may_gain(AppId app, const Resources& size);
  bool app_may_lose(AppId app, const Resources& size);

 private:
  [[nodiscard]] Resources demand_of(AppId app) const;
  [[nodiscard]] bool may_gain(const Resources& held, const Resources& size, double ideal) const;
  [[nodiscard]] bool may_lose(const Resources& held, const Resources& size, double ideal, double guarantee) const;
  [[nodiscard]] double ideal_of_leaf(QueueId leaf) const;
  double ideal_of(AppId app);

  const Ledger& ledger_;
  const Claims& claims_;
  PartitionId partition_;
  double dead_band_;
  const ShareTree& tree_;
  FluidAmounts total_;
  std::map<QueueId, std::vector<AppId>> apps_;
  std::map<AppId, Resources> demands_;
  FairShares queue_ideals_;
  std::map<AppId, double> app_ideals_;  ///< Solved a leaf at a time, when first needed.
};

}  // namespace fairway
