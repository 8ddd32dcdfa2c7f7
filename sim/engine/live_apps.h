#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "sim/app/stage_progress.h"
#include "sim/engine/observers.h"

namespace fairway {

/// Takes each app from its submission to its end: it plays the app's client and master towards the policy.
class LiveApps {
 public:
  LiveApps(Ledger& ledger, Policy& policy, const Observers& observers);

  /// Returns when the app's lifetime is over.
  Millis submit(std::uint32_t index, AppSpec spec);
  /// Does nothing to an app that is not live, or whose work is done.
  void kill(std::uint32_t index, const std::string& killer);

  void container_started(ContainerId id);
  /// The container has all that it needs, which with GPUs may be after its start. Returns when it is due.
  Millis begin_work(ContainerId id);
  void container_ended(ContainerId id);

  /// Draws the consequences of masters that have just started or ended.
  void follow_masters();
  /// Lets every app that a step touched answer, in file order.
  void answer();

  [[nodiscard]] const AppSpec& spec(AppId id) const { return apps_[id]->spec; }
  [[nodiscard]] std::vector<AppId> ids() const;
  [[nodiscard]] std::uint32_t ended_count() const { return ended_count_; }

 private:
  enum class Phase { kAwaitingMaster, kWorking, kLeaving, kEnding };

  struct LiveApp {
    explicit LiveApp(AppSpec from) : spec{std::move(from)}, stages{spec.stages} {}

    AppSpec spec;
    StageProgress stages;
    Phase phase = Phase::kAwaitingMaster;
    ContainerId master = kNoId;
    bool touched = false;
  };

  void touch(AppId id);
  void answer(AppId id);
  void ask_for_master(AppId id);
  void send_asks(AppId id, std::span<const StageIndex> stages);
  void leave(AppId id);
  void end_attempt(AppId id, bool keep_tasks);
  void record_end(AppId id, AppOutcome outcome);
  void end_now(AppId id, AppOutcome outcome);
  void close(AppId id);

  Ledger& ledger_;
  Policy& policy_;
  const Observers& observers_;
  std::vector<std::unique_ptr<LiveApp>> apps_;  ///< By `AppId`.
  std::map<std::uint32_t, AppId> by_index_;
  std::uint32_t ended_count_ = 0;

  std::vector<AppId> touched_;
  std::vector<AppId> masters_started_;
  std::vector<AppId> masters_finished_;
  std::vector<AppId> masters_lost_;
  std::vector<StageIndex> stages_to_ask_;
};

}  // namespace fairway
