#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "sim/app/behaviour.h"
#include "sim/app/stage_progress.h"
#include "sim/engine/agenda.h"
#include "sim/engine/behaviour_host.h"
#include "sim/engine/observers.h"

namespace fairway {

/// Takes each app from its submission to its end: it plays the app's client and master towards the policy.
class LiveApps {
 public:
  LiveApps(Ledger& ledger, Policy& policy, const Observers& observers, Agenda& agenda, const Scenario& scenario);

  /// Returns when the app's lifetime is over.
  Millis submit(std::uint32_t index, AppSpec spec);
  /// Does nothing to an app that is not live, or whose work is done.
  void kill(std::uint32_t index, const std::string& killer);

  void container_started(ContainerId id);
  /// The container has all that it needs, which with GPUs may be after its start. Returns when it is due.
  Millis begin_work(ContainerId id);
  void container_ended(ContainerId id);

  /// Draws the consequences of masters that have just started or ended.
  void follow_masters() {
    if (!masters_started_.empty() || !masters_finished_.empty() || !masters_lost_.empty()) move_masters();
  }
  /// Lets every app that a step touched answer, in file order.
  void answer();

  /// When an app next acts of its own accord; `kForever` if none will.
  [[nodiscard]] Millis next_timer() const { return host_.next_timer(); }
  void take_timer();
  /// Reports the time that running containers have wasted so far.
  void end_run();

  [[nodiscard]] const AppSpec& spec(AppId id) const { return apps_[id]->spec; }
  [[nodiscard]] std::vector<AppId> ids() const;
  /// Rises with all work that can no longer be lost.
  [[nodiscard]] std::int64_t progress() const { return host_.progress(); }
  /// Whether a container has worked towards its end, or a master has waited for a timer, since then without a setback.
  [[nodiscard]] bool has_work_under_way_since(Millis time) const;
  /// See `Ledger::time_at_risk`.
  [[nodiscard]] std::optional<Millis> time_at_risk(ContainerId id) const;

 private:
  enum class Phase { kAwaitingMaster, kWorking, kLeaving, kEnding };

  struct LiveApp {
    explicit LiveApp(AppSpec from) : stages{from.stages}, spec{std::move(from)} {}

    StageProgress stages;                  ///< Of a plain app.
    std::unique_ptr<Behaviour> behaviour;  ///< Of any other.
    Phase phase = Phase::kAwaitingMaster;
    bool touched = false;
    bool master_was_preempted = false;
    ContainerId master = kNoId;
    Millis timer = kForever;
    Millis timer_set = 0;
    AppSpec spec;
  };

  void touch(AppId id);
  void move_masters();
  void answer(AppId id);
  void answer_with_news(AppId id);
  void answer_by_behaviour(AppId id, bool is_touched);
  void set_timer(AppId id, Millis time);
  void task_ended(LiveApp& app, ContainerId id);
  void master_lost(LiveApp& app, ContainerId id);
  void fail_for_lost_masters(const std::vector<AppId>& lost);
  void ask_for_master(AppId id);
  void send_asks(AppId id, std::span<const StageIndex> stages);
  void fail(AppId id, Reason&& refusal);
  void leave(AppId id);
  void end_attempt(AppId id, bool keep_tasks);
  void record_end(AppId id, AppOutcome outcome);
  void end_now(AppId id, AppOutcome outcome);
  void close(AppId id);

  Ledger& ledger_;
  Policy& policy_;
  const Observers& observers_;
  Agenda& agenda_;
  BehaviourHost host_;
  bool allows_one_attempt_only_;
  bool has_masters_;
  std::vector<std::unique_ptr<LiveApp>> apps_;  ///< By `AppId`.
  std::map<std::uint32_t, AppId> by_index_;

  std::vector<AppId> touched_;
  std::vector<AppId> masters_started_;
  std::vector<AppId> masters_finished_;
  std::vector<AppId> masters_lost_;
  std::vector<StageIndex> stages_to_ask_;
};

}  // namespace fairway
