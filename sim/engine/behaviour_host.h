#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "sim/app/stage_work.h"
#include "sim/engine/observers.h"

namespace fairway {

/// Stands between the apps' behaviours and the run: it carries out what they ask for, and keeps their timers.
class BehaviourHost final : public AppHost {
 public:
  BehaviourHost(Ledger& ledger, Policy& policy, const Observers& observers)
      : ledger_{ledger}, policy_{policy}, observers_{observers} {}

  [[nodiscard]] Millis now() const override { return ledger_.now(); }
  /// It may be called within a step of the policy, which hears of it with `announce_dues`.
  void set_due(ContainerId id, Millis due) override;
  void note_waste(const Waste& waste) override;
  void note_progress() override { ++progress_; }
  [[nodiscard]] NetworkLevel span_of_app(ContainerId id) const override;
  [[nodiscard]] std::int64_t progress() const { return progress_; }

  /// The container's due time, which the caller then passes on to the policy.
  Millis take_due(ContainerId id);
  void announce_dues();

  /// `kForever` stands for no timer.
  void move_timer(AppId app, Millis from, Millis to);
  [[nodiscard]] Millis next_timer() const { return timers_.empty() ? kForever : timers_.begin()->first.first; }
  /// The app of the next timer.
  AppId take_timer() { return timers_.extract(timers_.begin()).mapped(); }

 private:
  struct ChangedDue {
    ContainerId id = kNoId;
    std::uint64_t serial = 0;
  };

  Ledger& ledger_;
  Policy& policy_;
  const Observers& observers_;
  std::vector<ChangedDue> changed_dues_;
  std::map<std::pair<Millis, std::uint32_t>, AppId> timers_;  ///< By time, and then in file order.
  std::int64_t progress_ = 0;
};

}  // namespace fairway
