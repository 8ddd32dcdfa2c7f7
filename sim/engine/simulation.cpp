#include "sim/engine/simulation.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "sim/engine/agenda.h"
#include "sim/engine/devices.h"
#include "sim/engine/live_apps.h"
#include "sim/engine/membership.h"
#include "sim/engine/observers.h"
#include "sim/engine/policies.h"

namespace fairway {
namespace {

class Simulation final : public RunView, private LedgerListener, private DeviceHost {
 public:
  Simulation(const Scenario& scenario, const RunOptions& options)
      : scenario_{scenario},
        warn_{options.warn},
        observers_{*this, options.observers},
        properties_{scenario.properties},
        ledger_{scenario.types, partitions_of(scenario), *this},
        policy_{make_policy(scenario.policy, {.ledger = ledger_,
                                              .properties = properties_,
                                              .groups = scenario.groups,
                                              .heartbeat_ms = scenario.heartbeat_ms,
                                              .every_heartbeat = options.every_heartbeat,
                                              .placement = scenario.placement,
                                              .warn = warn_})},
        devices_{*this, options, *this},
        membership_{scenario, ledger_, *policy_, devices_, warn_},
        apps_{ledger_, *policy_, observers_} {
    membership_.join_starting_nodes();
  }

  RunResult run() {
    Agenda agenda{scenario_};
    started_ = true;
    observers_.tell(&Observer::run_started);
    while (apps_.ended_count() < scenario_.workload->size()) {
      const Millis horizon = std::min({agenda.next_time(), devices_.next_step(), scenario_.until + 1, kForever});
      if (!policy_->advance(horizon)) {
        if (horizon > scenario_.until || horizon == kForever) {
          result_.ending = scenario_.until < kForever ? Ending::kReachedUntil : Ending::kStuck;
          break;
        }
        ledger_.advance_clock(horizon);
        if (devices_.next_step() == horizon) {
          devices_.step();
        } else {
          take(agenda.take_next(), agenda);
        }
      }
      settle();
    }
    if (result_.ending == Ending::kReachedUntil) result_.end = scenario_.until;
    ledger_.advance_clock(result_.end);
    result_.counters = policy_->counters();
    observers_.tell(&Observer::run_ended);
    return result_;
  }

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] const Ledger& ledger() const override { return ledger_; }
  [[nodiscard]] const Policy& policy() const override { return *policy_; }
  [[nodiscard]] const AppSpec& spec(AppId app) const override { return apps_.spec(app); }
  [[nodiscard]] std::vector<AppId> live_apps() const override { return apps_.ids(); }

 private:
  Millis container_started(ContainerId id) override {
    ++result_.allocations;
    ++result_.events;
    apps_.container_started(id);
    observers_.tell(&Observer::container_started, id);
    if (ledger_.container(id).size->gpus() != 0 && !devices_.container_started(id)) return kForever;
    return apps_.begin_work(id);
  }

  void container_ended(ContainerId id) override {
    ++result_.events;
    apps_.container_ended(id);
    observers_.tell(&Observer::container_ended, id);
    if (ledger_.container(id).size->gpus() != 0) devices_.container_ended(id);
  }

  void begin_work(ContainerId id) override {
    ledger_.set_due(id, apps_.begin_work(id));
    policy_->due_changed(id);
  }

  void lose_container(ContainerId id) override { policy_->lose_container(id); }

  void shrink_node(NodeId node, const Resources& lost) override {
    ledger_.shrink_node(node, lost);
    policy_->node_shrunk(node, lost);
    observers_.tell(&Observer::cluster_changed);
  }

  // At once, since the next call to an observer may name a new queue.
  void queues_changed() override {
    if (started_) observers_.tell(&Observer::cluster_changed);
  }

  void take(const Step& step, Agenda& agenda) {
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
          agenda.add({over, Step::Kind::kLifetimeOver, step.index});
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
    if (!event.remove_nodes.empty() || !event.add_nodes.empty()) observers_.tell(&Observer::cluster_changed);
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
  Observers observers_;
  Properties properties_;
  bool started_ = false;
  RunResult result_;
  Ledger ledger_;
  std::unique_ptr<Policy> policy_;
  Devices devices_;
  Membership membership_;
  LiveApps apps_;
};

}  // namespace

RunResult simulate(const Scenario& scenario, const RunOptions& options) { return Simulation{scenario, options}.run(); }

StartingQueues starting_queues(const Scenario& scenario, const Warn& warn) {
  const RunOptions options{.warn = warn};
  const Simulation simulation{scenario, options};
  return {simulation.ledger().partitions(), simulation.ledger().queues()};
}

}  // namespace fairway
