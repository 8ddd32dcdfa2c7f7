#include "scheduler/capacity/capacity_policy.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scheduler/capacity/explanation/competition.h"
#include "scheduler/capacity/explanation/explanation.h"
#include "scheduler/capacity/gangs/gangs.h"
#include "scheduler/capacity/lifecycle/attempts.h"
#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/lifecycle/queue_updates.h"
#include "scheduler/capacity/lifecycle/reconfiguration.h"
#include "scheduler/capacity/lifecycle/submission.h"
#include "scheduler/capacity/lifecycle/warm_start.h"
#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/monitors/monitors.h"
#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/capacity/skipping/skipper.h"
#include "scheduler/capacity/state/accounts.h"
#include "scheduler/capacity/state/asks.h"
#include "scheduler/capacity/state/state.h"
#include "scheduler/cluster/defers_shares.h"
#include "scheduler/cluster/explainable.h"
#include "scheduler/cluster/warm_startable.h"

namespace fairway::capacity {
namespace {

std::unique_ptr<Skipper> make_skipper(State& state) {
  if (state.scheduling == Scheduling::kHeartbeat) return make_heartbeat_skipper(state);
  return state.scheduling == Scheduling::kAsync ? make_async_skipper(state) : make_multi_node_skipper(state);
}

class CapacityPolicy final : public Policy, public Explainable, public WarmStartable, public DefersShares {
 public:
  explicit CapacityPolicy(const PolicySetup& setup)
      : state_{setup},
        monitors_{state_},
        skipper_{make_skipper(state_)},
        placement_{setup.placement},
        seed_{setup.seed} {
    if (setup.shared != nullptr) state_.variants = &variants_.emplace(state_, setup);
    mirror_queues(state_);
    monitors_.follow_config();
  }

  [[nodiscard]] std::optional<std::string> turn_away(const Resources& size) const override {
    const Amounts minimum = state_.config.minimum_allocation;
    if (size.memory_mib() >= minimum.memory_mib() && size.vcores() >= minimum.vcores()) return {};
    return fmt::format("it is below the minimum allocation of {}", state_.ledger.types().describe(minimum));
  }

  void nodes_joined(std::span<const NodeId> nodes) override {
    state_.measure_cluster();
    for (const NodeId node : nodes) {
      const Node& record = state_.ledger.nodes()[node];
      state_.nodes.push_back({.free = record.total, .partition = record.partition, .total = record.total});
      ++live_sizes_[state_.nodes.back().total.amounts];
    }
    skipper_->nodes_joined(nodes);
    follow_cluster();
  }

  void node_lost(NodeId node) override {
    state_.measure_cluster();
    state_.nodes[node].live = false;
    const std::vector<ContainerId>& containers = state_.ledger.nodes()[node].containers;
    while (!containers.empty()) end_container(state_, containers.front(), ContainerOutcome::kLost);
    if (state_.nodes[node].is_reserved()) cancel_reservation(state_, node);
    release_killed_containers(state_, node);
    heartbeats_of_lost_nodes_ += heartbeats_of(node);
    forget_size(state_.nodes[node].total);
    skipper_->node_lost(node);
    follow_cluster();
  }

  void node_shrunk(NodeId node, const Resources& lost) override {
    state_.measure_cluster();
    state_.nodes[node].free -= lost;
    forget_size(state_.nodes[node].total);
    state_.nodes[node].total -= lost;
    ++live_sizes_[state_.nodes[node].total.amounts];
    if (state_.nodes[node].is_reserved()) check_reserved_node_size(state_, node);
    state_.note_change(node);
    skipper_->survey_nodes();
    follow_cluster();
  }

  void lose_container(ContainerId container) override { end_container(state_, container, ContainerOutcome::kLost); }

  std::optional<std::string> reconfigure(const Properties& properties) override {
    auto refusal = capacity::reconfigure(state_, monitors_, properties);
    skipper_->survey_nodes();
    if (gangs_) gangs_->cluster_changed();
    return refusal;
  }

  Admission submit(AppId app) override {
    if (!gangs_ && state_.ledger.app(app).submission->gang_size > 0) {
      // Gangs weigh the shares of every queue that holds or asks for anything.
      keep_current(SharesRead::kOfBusyQueues);
      gangs_ = std::make_unique<Gangs>(state_, placement_, seed_);
    }
    return capacity::submit(state_, app);
  }
  void start_attempt(AppId app) override { capacity::start_attempt(state_, awake(app)); }
  void end_attempt(AppId app, bool keep_tasks) override {
    if (gangs_) gangs_->attempt_ended(*state_.apps[app]);
    capacity::end_attempt(state_, awake(app), keep_tasks);
  }
  void remove_app(AppId app) override {
    if (gangs_) gangs_->app_removed(app);
    capacity::remove_app(state_, awake(app).id);
  }

  std::optional<Reason> asks_changed(AppId app, std::span<const StageIndex> stages) override {
    if (!stages.empty()) return take_asks(awake(app), stages);
    refresh_user_limits_for(awake(app));
    return std::nullopt;
  }

  void due_changed(ContainerId container) override {
    await_due(state_, container);
    if (gangs_) gangs_->due_changed(container);
  }

  void keep_current(SharesRead shares) override {
    state_.dormancy.kept_current = std::max(state_.dormancy.kept_current, shares);
  }
  bool update_shares(SharesRead shares) override { return wake_leaves(state_, shares); }

  bool warm_up() override {
    wake_leaves_kept_current(state_);
    return (gangs_ && gangs_->try_to_start_one()) || warm_start_.advance(state_);
  }

  bool advance(Millis horizon) override {
    const Millis last_activity = state_.ledger.now();
    const std::int64_t starts_and_ends = state_.starts_and_ends;
    while (state_.starts_and_ends == starts_and_ends) {
      wake_leaves_kept_current(state_);
      if (gangs_ && gangs_->try_to_start_one()) break;
      const bool may_be_stuck =
          horizon == kForever && state_.calendar.empty() && (!gangs_ || gangs_->next_reclaim_time() >= kForever);
      const Millis end = may_be_stuck ? std::max(last_activity + patience_ms(), state_.clock.now().time + 1) : horizon;
      const Millis reclaim = gangs_ ? gangs_->next_reclaim_time() : kForever;
      const Millis round = monitors_.next_round_time(reclaim);
      if (reclaim < std::min(round, end)) {
        // A timer that ran out within a millisecond is met before the next heartbeat.
        if (reclaim <= state_.clock.now().time || !skipper_->visit_next({reclaim, 0})) {
          state_.ledger.advance_clock(state_.clock.now().time);
        }
        report_quiet_change(starts_and_ends);
      } else if (skipper_->visit_next({std::min(round, end), 0})) {
        report_quiet_change(starts_and_ends);
        if (may_be_stuck && state_.ledger.now() >= last_activity + patience_ms()) break;
      } else if (round < end) {
        monitors_.run_round();
        report_quiet_change(starts_and_ends);
        if (may_be_stuck && round >= last_activity + patience_ms()) break;
      } else {
        break;
      }
    }
    return state_.starts_and_ends != starts_and_ends;
  }

  [[nodiscard]] std::optional<Reason> explain(AppId app) const override {
    const std::optional<Reason> of_gang = explain_by_gangs(app);
    return of_gang ? of_gang : capacity::explain(state_, app);
  }
  [[nodiscard]] std::vector<Reason> explain_all(std::span<const AppId> apps, Detail detail) const override {
    std::vector<Reason> causes = capacity::explain_all(state_, apps, detail);
    for (std::size_t place = 0; state_.gangs != nullptr && place < apps.size(); ++place) {
      if (std::optional<Reason> of_gang = explain_by_gangs(apps[place])) causes[place] = std::move(*of_gang);
    }
    return causes;
  }

  void describe_contender(AppId app, Contender& contender) const override {
    capacity::describe_contender(state_, app, contender);
  }
  [[nodiscard]] bool counts_only_memory() const override { return !state_.calculator.is_dominant(); }
  [[nodiscard]] int queue_priority(QueueId queue) const override { return priority_among_siblings(state_, queue); }
  [[nodiscard]] std::string explain_preemption(AppId app, QueueId holder) const override {
    return capacity::explain_preemption(state_, app, holder);
  }

  [[nodiscard]] PolicyCounters counters() const override {
    std::int64_t heartbeats = heartbeats_of_lost_nodes_;
    for (NodeId node = 0; node < state_.nodes.size(); ++node) {
      if (state_.ledger.nodes()[node].live) heartbeats += heartbeats_of(node);
    }
    return {skipper_->visited(), std::max<std::int64_t>(heartbeats - skipper_->visited(), 0), monitors_.rounds()};
  }

 private:
  AppState& awake(AppId app) {
    wake_if_dormant(state_, *state_.apps[app]->queue);
    return *state_.apps[app];
  }

  [[gnu::noinline]] std::optional<Reason> take_asks(AppState& app, std::span<const StageIndex> stages) {
    std::optional<Reason> refusal = update_asks(state_, app, stages);
    return refusal || !gangs_ ? refusal : gangs_->asks_changed(app, stages);
  }

  [[nodiscard]] std::optional<Reason> explain_by_gangs(AppId app) const {
    return gangs_ ? gangs_->explain(*state_.apps[app]) : std::nullopt;
  }

  void report_quiet_change(std::int64_t starts_and_ends) const {
    if (is_watched() && state_.starts_and_ends == starts_and_ends && !state_.changed_nodes().empty()) tell_watchers();
  }

  void forget_size(const Amounts& size) {
    if (--live_sizes_[size.amounts] == 0) live_sizes_.erase(size.amounts);
  }

  void follow_cluster() {
    state_.largest_node = {};
    for (const auto& [amounts, count] : live_sizes_) state_.largest_node = each_max(state_.largest_node, {amounts});
    wake_leaves(state_, SharesRead::kOfAllQueues);
    follow_cluster_size(state_);
    if (gangs_) gangs_->cluster_changed();
  }

  /// With nothing due and no event to come, a run ends once every delay has had time to pass with no container
  /// starting or ending. Waiting for all change to cease would not do: failed retries go on for ever.
  [[nodiscard]] Millis patience_ms() const {
    constexpr Millis kTenMinutes = 600'000;
    constexpr Millis kSpareLaps = 100;
    return std::max({kTenMinutes, (state_.ledger.live_nodes() + kSpareLaps) * state_.clock.interval_ms(),
                     2 * monitors_.longest_pause_ms()});
  }

  [[nodiscard]] std::int64_t heartbeats_of(NodeId node) const {
    return state_.clock.count_heartbeats(node, {state_.ledger.nodes()[node].first_heartbeat, 0}, state_.clock.now());
  }

  State state_;
  std::optional<LimitVariants> variants_;
  Monitors monitors_;
  std::unique_ptr<Skipper> skipper_;
  WarmStart warm_start_;
  std::string placement_;
  std::uint64_t seed_;
  std::unique_ptr<Gangs> gangs_;  ///< From the first gang on.
  std::int64_t heartbeats_of_lost_nodes_ = 0;
  std::map<decltype(Amounts::amounts), int> live_sizes_;  ///< How many live nodes have each size.
};

}  // namespace
}  // namespace fairway::capacity

namespace fairway {

template <>
std::unique_ptr<Policy> make_capacity_policy_for<capacity::kWidth>(const PolicySetup& setup) {
  return std::make_unique<capacity::CapacityPolicy>(setup);
}

}  // namespace fairway
