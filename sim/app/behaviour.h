#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/app/master_heartbeat.h"
#include "sim/app/rendezvous.h"
#include "sim/app/stage_work.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// Whether the app is only a batch of tasks, for which `StageProgress` does the same job faster.
bool is_plain(const AppSpec& app);

/// What an app's masters do over time: which stages are ready, what they ask for, and when the app leaves.
class Behaviour {
 public:
  struct NewAsk {
    StageIndex stage = 0;
    int count = 0;
  };

  /// Both outlive it.
  Behaviour(AppHost& host, const AppSpec& app);

  /// Of an unmanaged app, its submission.
  void master_started();
  void master_lost() { master_ready_ = kForever; }

  void task_started(ContainerId container, StageIndex index);
  void begin_work(ContainerId container);
  void task_finished(ContainerId container);
  void task_lost(ContainerId container, Waste::Kind kind);
  /// The app or the run is over.
  void task_dropped(ContainerId container);

  [[nodiscard]] WorkUnderWay work_of(ContainerId container) const;

  /// Acts on all that has happened. Returns the asks that change, in the order of the stages.
  std::vector<NewAsk> answer();
  /// When it must next answer, unless a container comes or goes first.
  [[nodiscard]] Millis next_answer() const;
  /// When the master exits; `kForever` while there is work.
  [[nodiscard]] Millis leaves_at() const;

 private:
  struct Stage {
    enum class Phase { kBlocked, kDelayed, kOpen, kDone };

    std::unique_ptr<StageWork> work;
    Phase phase = Phase::kBlocked;
    int blockers = 0;
    std::vector<StageIndex> successors;
    std::vector<StageIndex> followers;  ///< The stages that end with this one.
    bool partner_is_done = false;
    Millis opens_at = kForever;
    Millis review_at = kForever;
    int asked = 0;
    bool lost_a_task = false;
    std::optional<CrossedAsks> crossed;  ///< Of a stage with a container for each task, under a master with heartbeats.
  };

  std::unique_ptr<StageWork> make_work(const StageSpec& spec);
  Stage* stage_served_by(ContainerId container);
  void follow_network();
  void take_over();
  void make_ready(StageIndex index, Millis delay);
  void review(StageIndex index);
  int count_to_ask(StageIndex index);
  void complete(StageIndex index);
  void release(ContainerId container);
  void plan_review(StageIndex index, Millis time);

  AppHost& host_;
  const AppSpec& app_;
  std::map<std::vector<StageIndex>, Rendezvous> rendezvous_;  ///< By the stages that its members come after.
  std::vector<Stage> stages_;
  std::size_t stages_left_;
  /// The stage that each task container now works for; none once it is released.
  std::unordered_map<ContainerId, std::optional<StageIndex>> tasks_;
  std::set<StageIndex> to_review_;
  std::vector<StageIndex> reviewed_;  ///< In the last answer.
  std::set<std::pair<Millis, StageIndex>> planned_reviews_;

  MasterHeartbeat heartbeat_;
  bool has_new_work_ = false;
  int masters_ = 0;
  bool master_is_new_ = false;
  Millis master_start_ = 0;
  Millis master_ready_ = kForever;
  Millis done_at_ = kForever;
};

}  // namespace fairway
