#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "scheduler/capacity/gangs/gang_quotas.h"
#include "scheduler/capacity/gangs/gang_rules.h"
#include "scheduler/capacity/gangs/next_gang.h"
#include "scheduler/gang/reclaim/reclaimer.h"
#include "scheduler/gang/reclaim/timing.h"

namespace fairway::capacity {

/// Starts gangs, which Hadoop does not know, between heartbeats: all members at once, as soon as they fit.
/// Room is kept for the first gang that does not fit, until it has started. With preemption on, a gang that
/// has waited long enough takes the room that it is owed.
class Gangs final : public GangRules {
 public:
  Gangs(State& state, std::string placement, std::uint64_t seed);

  /// After the policy has taken in the asks. The reason is why its gang can never start.
  std::optional<Reason> asks_changed(AppState& app, std::span<const StageIndex> stages);
  void attempt_ended(AppState& app);
  void app_removed(AppId app);
  void due_changed(ContainerId container);
  /// Nodes or the config changed.
  void cluster_changed();

  /// Call it before every step of the policy. Returns whether it started a gang.
  bool try_to_start_one();
  /// When `try_to_start_one` must be called even if nothing happens first.
  [[nodiscard]] Millis next_reclaim_time() const;

  [[nodiscard]] bool is_waiting(const AppState& app) const override { return waiting_ids_.contains(app.id); }
  [[nodiscard]] bool keeps_out(const AskState& ask, NodeId node, bool reserves) const override;
  [[nodiscard]] Millis lets_in_until(const AskState& ask) const override {
    return next_ ? next_->lets_backfill_until(ask) : kForever;
  }
  /// For a waiting gang, and for an app that only kept room holds up.
  [[nodiscard]] std::optional<Reason> explain(const AppState& app) const;

 private:
  struct Waiting {
    std::vector<GangAsk> asks;
    Amounts size;
    Gang shapes;  ///< It has no parts when they are out of date.
    Millis since = 0;
  };
  /// Gangs that are alike in all of this fare alike, so only the first is tried.
  using Kind = std::tuple<const User*, Gang>;

  [[nodiscard]] std::optional<Reason> why_it_never_fits(const AppState& app, const Waiting& gang);
  [[nodiscard]] std::vector<QueueId> leaves_by_need() const;
  const Gang& shapes_of(Waiting& gang);
  [[nodiscard]] bool is_next(const AppState& app) const { return next_ && &next_->app() == &app; }
  [[nodiscard]] bool goes_before_next(const AskState& ask, const Amounts& growth) const;
  [[nodiscard]] bool may_use_kept_room(const Waiting& gang) const;
  [[nodiscard]] Amounts free_in_all() const;
  [[nodiscard]] Amounts free_but_kept() const;
  bool start_in_free_room();
  bool follow_kept_room(const std::set<NodeId>& changed_nodes);
  bool keep_room(AppState& app, Waiting& gang);
  bool start(AppState& app, Waiting& gang);
  void start_members(AppState& app, std::span<const GangMember> members);
  void stop_waiting(AppState& app);
  void look_again();
  void publish_rules();
  [[nodiscard]] bool is_outside_its_domain(const AskState& ask, NodeId node) const;

  // In gang_reclaim.cpp.
  void read_timing();
  bool reclaim_for_one();
  std::optional<Reclaim> plan_reclaim(AppState& app, Waiting& gang);
  void carry_out(AppState& app, const Reclaim& reclaim);

  State& state_;
  NodeCopy nodes_;
  std::map<QueueId, std::map<AppState*, Waiting, FirstComeOrder>> waiting_;  ///< By leaf.
  std::set<AppId> waiting_ids_;
  std::map<AppId, std::set<StageIndex>> member_stages_;  ///< Of each app that has formed a gang.
  std::optional<NextGang> next_;
  std::int64_t newest_next_started_ = 0;  ///< Its place in the order of submission.
  bool plan_is_stale_ = false;
  std::set<Kind> hopeless_;  ///< No room can be kept for these until an app or a node comes or goes.
  /// The gangs that found no nodes in this pass, and whether they had to spare the kept room.
  std::set<std::pair<Gang, bool>> without_room_;
  bool has_news_ = false;
  /// A node of each started gang that requires a domain, which its further tasks keep to.
  std::map<AppId, NodeId> anchors_;

  GangQuotas quotas_{state_, nodes_};
  Reclaimer reclaimer_{nodes_, quotas_};
  std::optional<PreemptionTiming> timing_;
  Millis next_claim_ = kForever;  ///< When the next gang will have waited long enough.
  Millis next_retry_ = kForever;  ///< For those that have, provided that something has changed.
  std::int64_t starts_and_ends_at_last_try_ = 0;
  bool has_news_for_retry_ = false;
};

}  // namespace fairway::capacity
