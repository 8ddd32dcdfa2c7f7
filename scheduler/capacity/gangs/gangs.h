#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "scheduler/capacity/gangs/gang_rules.h"
#include "scheduler/capacity/gangs/next_gang.h"

namespace fairway::capacity {

/// Starts gangs, which Hadoop does not know, between heartbeats: all members at once, as soon as they fit.
/// Room is kept for the first gang that does not fit, until it has started.
class Gangs final : public GangRules {
 public:
  Gangs(State& state, std::string placement, std::uint64_t seed)
      : state_{state}, nodes_{state, std::move(placement), seed} {}

  /// After the policy has taken in the asks. The reason is why its gang can never start.
  std::optional<Reason> asks_changed(AppState& app, std::span<const StageIndex> stages);
  void attempt_ended(AppState& app);
  void app_removed(AppId app);
  void due_changed(ContainerId container);
  /// Nodes or the config changed.
  void cluster_changed();

  /// Call it before every step of the policy. Returns whether it started a gang.
  bool try_to_start_one();

  [[nodiscard]] bool is_waiting(const AppState& app) const override { return waiting_ids_.contains(app.id); }
  [[nodiscard]] bool keeps_out(const AskState& ask, NodeId node, bool reserves) const override;
  /// For a waiting gang, and for an app that only kept room holds up.
  [[nodiscard]] std::optional<Reason> explain(const AppState& app) const;

 private:
  struct Waiting {
    std::vector<GangAsk> asks;
    Resources size;
    Gang shapes;  ///< It has no parts when they are out of date.
  };
  /// Gangs that are alike in all of this fare alike, so only the first is tried.
  using Kind = std::tuple<const User*, Gang>;

  [[nodiscard]] std::optional<Reason> why_it_never_fits(const AppState& app, const Waiting& gang);
  [[nodiscard]] std::vector<QueueId> leaves_by_need() const;
  const Gang& shapes_of(Waiting& gang);
  [[nodiscard]] bool is_next(const AppState& app) const { return next_ && &next_->app() == &app; }
  [[nodiscard]] bool goes_before_next(const AskState& ask, const Resources& growth) const;
  [[nodiscard]] bool may_use_kept_room(const Waiting& gang) const;
  [[nodiscard]] Resources free_in_all() const;
  [[nodiscard]] Resources free_but_kept() const;
  bool follow_kept_room(const std::set<NodeId>& changed_nodes);
  bool keep_room(AppState& app, Waiting& gang);
  bool start(AppState& app, Waiting& gang);
  void stop_waiting(AppState& app);
  void look_again();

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
};

}  // namespace fairway::capacity
