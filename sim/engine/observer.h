#pragma once

#include <span>
#include <vector>

#include "scheduler/cluster/defers_shares.h"
#include "scheduler/cluster/ledger.h"
#include "scheduler/cluster/policy.h"
#include "sim/engine/device_change.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// What an observer may read of a run. The time of any call is `ledger().now()`.
class RunView {
 public:
  virtual ~RunView() = default;
  [[nodiscard]] virtual const Scenario& scenario() const = 0;
  [[nodiscard]] virtual const Ledger& ledger() const = 0;
  [[nodiscard]] virtual const Policy& policy() const = 0;
  /// Of a live app.
  [[nodiscard]] virtual const AppSpec& spec(AppId app) const = 0;
  /// The apps that have been submitted and have not ended, in file order.
  [[nodiscard]] virtual std::vector<AppId> live_apps() const = 0;
  /// Whether the next step is an event, a submission or a timer in this same millisecond.
  [[nodiscard]] virtual bool has_more_now() const { return false; }
  /// Brings these shares in the ledger up to date, and returns false if they were. Not while a policy is at work.
  virtual bool update_shares(SharesRead /*shares*/) const { return false; }  // NOLINT(modernize-use-nodiscard)
};

/// Watches a run and cannot change it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Those that must be up to date whenever time passes. All are when the run has ended.
  [[nodiscard]] virtual SharesRead shares_read() const { return SharesRead::kOfAskingQueues; }

  /// The nodes of time 0 have joined, and nothing else has happened.
  virtual void run_started(const RunView& /*run*/) {}
  /// Nodes joined, left or shrank after the start.
  virtual void nodes_changed(const RunView& /*run*/) {}
  /// These were added or removed after the start, or may have other shares.
  virtual void queues_changed(const RunView& /*run*/, std::span<const QueueId> /*queues*/) {}

  /// Accepted or not; a rejected app ends in the same millisecond.
  virtual void app_submitted(const RunView& /*run*/, AppId /*app*/) {}
  /// The app set new counts on its asks. A container's start lowers a count without this call.
  virtual void asks_changed(const RunView& /*run*/, AppId /*app*/) {}
  /// After the end of its last container. The id is then free for another app.
  virtual void app_ended(const RunView& /*run*/, AppId /*app*/) {}

  /// Its `due` is not set yet.
  virtual void container_started(const RunView& /*run*/, ContainerId /*container*/) {}
  virtual void container_ended(const RunView& /*run*/, ContainerId /*container*/) {}
  /// A grant comes after its container's start, and a release after its end.
  virtual void device_changed(const RunView& /*run*/, const DeviceChange& /*change*/) {}

  /// Something changed, and every app has answered. Nothing changes again before the next call of any kind.
  virtual void settled(const RunView& /*run*/) {}
  /// The ledger still holds the apps and containers that have not ended.
  virtual void run_ended(const RunView& /*run*/) {}
};

}  // namespace fairway
