#include "sim/engine/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "scheduler/base/quantities.h"
#include "scheduler/cluster/defers_shares.h"
#include "scheduler/cluster/warm_startable.h"
#include "scheduler/policies.h"
#include "sim/engine/agenda.h"
#include "sim/engine/devices.h"
#include "sim/engine/live_apps.h"
#include "sim/engine/loop_guard.h"
#include "sim/engine/membership.h"
#include "sim/engine/observers.h"

namespace fairway {
namespace {

bool has_refresh(const Scenario& scenario) {
  return std::ranges::any_of(scenario.events, [](const ScenarioEvent& event) { return !event.set.entries().empty(); });
}

class Simulation final : public RunView, private LedgerListener, private DeviceHost {
 public:
  Simulation(const Scenario& scenario, const RunOptions& options)
      : scenario_{scenario},
        warn_{options.warn},
        should_stop_{options.should_stop},
        observers_{*this, options.observers},
        properties_{scenario.properties},
        ledger_{scenario.types, partitions_of(scenario), *this},
        policy_{policy_named(scenario.policy)
                    .make({.ledger = ledger_,
                           .properties = properties_,
                           .groups = scenario.groups,
                           .heartbeat_ms = scenario.heartbeat_ms,
                           .every_heartbeat = options.every_heartbeat,
                           .placement = scenario.placement,
                           .warn = warn_,
                           .release = scenario.release,
                           .scheduling = scenario.scheduling,
                           .pass_seed = scenario.heartbeat_seed,
                           .shared = has_refresh(scenario) ? nullptr : options.shared})},
        deferrer_{dynamic_cast<DefersShares*>(policy_.get())},
        devices_{*this, options, *this},
        membership_{scenario, ledger_, *policy_, devices_, warn_},
        agenda_{scenario},
        apps_{ledger_, *policy_, observers_, agenda_, scenario},
        loop_guard_{ledger_, apps_} {
    membership_.join_starting_nodes();
    if (deferrer_ == nullptr) return;
    for (const Observer* observer : options.observers) deferrer_->keep_current(observer->shares_read());
  }

  RunResult run() {
    started_ = true;
    observers_.tell(&Observer::run_started);
    if (!agenda_.running_apps().empty()) warm_up();
    while (agenda_.apps_over() < scenario_.workload->size()) {
      if (!take_next_step()) {
        result_.ending = scenario_.until < kForever ? Ending::kReachedUntil : Ending::kStuck;
        break;
      }
      settle();
      if (loop_guard_.is_due() && end_if_looping()) break;
      if (should_stop_ && should_stop_()) {
        result_.ending = Ending::kStopped;
        break;
      }
    }
    const Millis last_change = result_.end;
    if (result_.ending == Ending::kReachedUntil) result_.end = scenario_.until;
    ledger_.advance_clock(result_.end);
    result_.allocations = ledger_.allocations();
    result_.counters = policy_->counters();
    update_shares(SharesRead::kOfAllQueues);
    apps_.end_run();
    observers_.tell(&Observer::run_ended);
    if (result_.ending != Ending::kStopped && is_stuck()) result_.stuck_since = last_change;
    return result_;
  }

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] const Ledger& ledger() const override { return ledger_; }
  [[nodiscard]] const Policy& policy() const override { return *policy_; }
  [[nodiscard]] const AppSpec& spec(AppId app) const override { return apps_.spec(app); }
  [[nodiscard]] std::vector<AppId> live_apps() const override { return apps_.ids(); }
  [[nodiscard]] bool has_more_now() const override { return !is_warming_up_ && next_own_step() <= ledger_.now(); }
  bool update_shares(SharesRead shares) const override {  // NOLINT(modernize-use-nodiscard)
    return deferrer_ != nullptr && deferrer_->update_shares(shares);
  }

 private:
  [[nodiscard]] Millis next_own_step() const {
    return std::min({agenda_.next_time(), devices_.next_step(), apps_.next_timer()});
  }

  /// False if there is none left, or none by `until`.
  bool take_next_step() {
    const Millis horizon = std::min({next_own_step(), scenario_.until + 1, kForever});
    // What a step has made due in its own millisecond comes before the rest of that millisecond.
    if (horizon > ledger_.now() && policy_->advance(horizon)) return true;
    if (horizon > scenario_.until || horizon == kForever) return false;
    ledger_.advance_clock(horizon);
    if (devices_.next_step() == horizon) {
      devices_.step();
    } else if (agenda_.next_time() == horizon) {
      take(agenda_.take_next());
    } else {
      ++result_.events;
      apps_.take_timer();
    }
    return true;
  }

  void warm_up() {
    is_warming_up_ = true;
    for (const std::uint32_t index : agenda_.running_apps()) {
      take({0, Step::Kind::kSubmission, index});
      settle();
    }
    auto* const warm_start = dynamic_cast<WarmStartable*>(policy_.get());
    while (!loop_guard_.is_due() && (warm_start != nullptr ? warm_start->warm_up() : policy_->advance(1))) settle();
    is_warming_up_ = false;
    for (const AppId id : apps_.ids()) {
      const App& app = ledger_.app(id);
      if (app.unmet == 0) continue;
      warn_({{scenario_.apps_file.empty() ? scenario_.file : scenario_.apps_file, apps_.spec(id).line},
             fmt::format("app {} is 'running', but at time 0 the cluster or its queue has no room for {}",
                         app.submission->name, app.started ? fmt::format("{} of its tasks", app.unmet) : "it")});
    }
  }

  bool end_if_looping() {
    if (!loop_guard_.is_looping(scenario_.until < kForever || agenda_.next_time() < kForever)) return false;
    warn_({{scenario_.file},
           fmt::format("the run only repeats itself, so it is ended at {}: {}", spell_time(ledger_.now()),
                       loop_guard_.describe_loop()),
           "Give the scenario an 'until' to run it for longer."});
    result_.ending = Ending::kStuck;
    result_.is_thrashing = true;
    return true;
  }

  /// At `until` only the policy knows, so it is run on for one step that nobody sees.
  bool is_stuck() {
    if (std::ranges::none_of(apps_.ids(), [&](AppId id) { return ledger_.app(id).unmet > 0; })) return false;
    if (result_.ending == Ending::kStuck) return true;
    ledger_.dismiss_listener();
    return next_own_step() >= kForever && !policy_->advance(kForever);
  }

  Millis container_started(ContainerId id) override {
    ++result_.events;
    apps_.container_started(id);
    observers_.tell(&Observer::container_started, id);
    if (ledger_.container(id).size->gpus() != 0 && !devices_.container_started(id)) return kForever;
    return apps_.begin_work(id);
  }

  void container_ended(ContainerId id) override {
    ++result_.events;
    loop_guard_.container_ended(id);
    apps_.container_ended(id);
    observers_.tell(&Observer::container_ended, id);
    if (ledger_.container(id).size->gpus() != 0) devices_.container_ended(id);
  }

  [[nodiscard]] std::optional<Millis> time_at_risk(ContainerId id) const override { return apps_.time_at_risk(id); }

  void begin_work(ContainerId id) override {
    ledger_.set_due(id, apps_.begin_work(id));
    policy_->due_changed(id);
  }

  void lose_container(ContainerId id) override { policy_->lose_container(id); }

  void shrink_node(NodeId node, const Resources& lost) override {
    ledger_.shrink_node(node, lost);
    policy_->node_shrunk(node, lost);
    observers_.tell(&Observer::nodes_changed);
  }

  // At once, since the next call to an observer may name a new queue.
  void queues_changed(std::span<const QueueId> ids) override {
    if (started_) observers_.tell(&Observer::queues_changed, ids);
  }

  void take(const Step& step) {
    ++result_.events;
    switch (step.kind) {
      case Step::Kind::kEvent:
        apply(scenario_.events[step.index]);
        break;
      case Step::Kind::kLifetimeOver:
        apps_.kill(step.index, "the queue's lifetime limit");
        break;
      case Step::Kind::kSubmission:
        if (const Millis over = apps_.submit(step.index, scenario_.workload->app(step.index)); over < kForever) {
          agenda_.add({over, Step::Kind::kLifetimeOver, step.index});
        }
        break;
    }
  }

  void apply(const ScenarioEvent& event) {
    for (const std::string& name : event.remove_nodes) {
      membership_.remove(name);
      apps_.follow_masters();
    }
    membership_.join(event.add_nodes, event.origin);
    if (!event.remove_nodes.empty() || !event.add_nodes.empty()) observers_.tell(&Observer::nodes_changed);
    for (const DeviceEvent& action : event.devices) {
      devices_.apply(action, event.origin);
      apps_.follow_masters();
    }
    if (!event.set.entries().empty()) refresh(event);
    if (event.kill_app) apps_.kill(*event.kill_app, "kill-app");
  }

  void refresh(const ScenarioEvent& event) {
    Properties changed = properties_;
    changed.override_with(event.set);
    if (const auto refusal = policy_->reconfigure(changed)) {
      warn_({event.origin, "the refresh is refused, so the old config stays: " + *refusal});
    } else {
      properties_ = std::move(changed);
    }
  }

  void settle() {
    apps_.follow_masters();
    apps_.answer();
    result_.end = ledger_.now();
    observers_.tell(&Observer::settled);
  }

  const Scenario& scenario_;
  const Warn& warn_;
  const std::function<bool()>& should_stop_;
  Observers observers_;
  Properties properties_;
  bool started_ = false;
  bool is_warming_up_ = false;
  RunResult result_;
  Ledger ledger_;
  std::unique_ptr<Policy> policy_;
  DefersShares* deferrer_;
  Devices devices_;
  Membership membership_;
  Agenda agenda_;
  LiveApps apps_;
  LoopGuard loop_guard_;
};

}  // namespace

RunResult simulate(const Scenario& scenario, const RunOptions& options) { return Simulation{scenario, options}.run(); }

StartingQueues starting_queues(const Scenario& scenario, const Warn& warn) {
  const RunOptions options{.warn = warn};
  const Simulation simulation{scenario, options};
  return {simulation.ledger().partitions(), simulation.ledger().queues()};
}

}  // namespace fairway
