#include "scheduler/volcano/volcano_policy.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "scheduler/cluster/explainable.h"
#include "scheduler/cluster/warm_startable.h"
#include "scheduler/event/ignored_settings.h"
#include "scheduler/volcano/config/queue_source.h"
#include "scheduler/volcano/explanation/explainer.h"
#include "scheduler/volcano/job_controller.h"
#include "scheduler/volcano/quiet_sessions.h"

namespace fairway::volcano {
namespace {

class VolcanoPolicy final : public Policy, public Explainable, public WarmStartable {
 public:
  explicit VolcanoPolicy(const PolicySetup& setup)
      : ledger_{setup.ledger},
        skips_sessions_{!setup.every_heartbeat},
        state_{ledger_, Conf::read(setup.properties, ledger_.types(), setup.warn)},
        queues_{setup},
        controller_{ledger_, state_, setup.warn},
        explainer_{state_} {
    if (setup.warn) warn_of_ignored_settings(describe_volcano_policy(), setup.properties, {}, setup.warn);
    if (!setup.placement.empty() && setup.warn) {
      setup.warn({{"placement"}, "a placement has no effect under Volcano, whose nodeorder and binpack choose nodes"});
    }
  }

  void nodes_joined(std::span<const NodeId> nodes) override {
    state_.nodes.update(nodes);
    recount();
  }

  void node_lost(NodeId node) override {
    const std::vector<ContainerId> containers = ledger_.nodes()[node].containers;
    for (const ContainerId id : containers) lose_container(id);
    nodes_joined({&node, 1});
  }

  void node_shrunk(NodeId node, const Resources& /*lost*/) override { nodes_joined({&node, 1}); }
  void lose_container(ContainerId container) override { end(container, ContainerOutcome::kLost); }

  std::optional<std::string> reconfigure(const Properties& properties) override {
    try {
      Conf conf = Conf::read(properties, ledger_.types(), {});
      queues_.reconfigure(properties);
      state_.conf = std::move(conf);
    } catch (const InputError& error) {
      return error.diagnostic().cause;
    }
    state_.nodes.forget_shapes();
    recount();
    return std::nullopt;
  }

  Admission submit(AppId app) override {
    Admission admission = queues_.admit(*ledger_.app(app).submission);
    if (queues_.size() != state_.queues.size()) recount();
    if (!admission.refusal) controller_.add(app, admission.queue);
    return admission;
  }

  void start_attempt(AppId /*app*/) override {}

  void end_attempt(AppId app, bool /*keep_tasks*/) override {
    std::vector<ContainerId> containers = ledger_.app(app).containers;
    std::ranges::sort(containers, {}, [&](ContainerId id) { return ledger_.container(id).serial; });
    for (const ContainerId id : containers) end(id, ContainerOutcome::kKilled);
  }

  void remove_app(AppId app) override {
    queues_.app_left(ledger_.app(app).queue);
    controller_.remove(app);
    quiet_.disturb();
  }

  std::optional<Reason> asks_changed(AppId app, std::span<const StageIndex> stages) override {
    if (stages.empty()) return std::nullopt;
    controller_.asks_changed(app);
    quiet_.disturb();
    return std::nullopt;
  }

  void due_changed(ContainerId container) override {
    Started& started = started_[container];
    if (started.pod == nullptr) return;
    const Container& record = ledger_.container(container);
    dues_.erase({started.due, record.serial, container});
    started.due = record.due;
    if (record.due < kForever) dues_.insert({record.due, record.serial, container});
  }

  bool advance(Millis horizon) override {
    for (;;) {
      const Millis due = dues_.empty() ? kForever : std::max(ledger_.now(), std::get<0>(*dues_.begin()));
      const Millis session = next_session(std::min(due, horizon));
      if (std::min(due, session) >= horizon) return false;
      ledger_.advance_clock(std::min(due, session));
      if (due <= session) {
        while (!dues_.empty() && std::get<0>(*dues_.begin()) <= due) {
          end(std::get<2>(*dues_.begin()), ContainerOutcome::kFinished);
        }
        return true;
      }
      no_session_before_ = session + 1;
      if (hold_session()) return true;
    }
  }

  /// One session admits the jobs, and the next places their pods. Evictions may go round for ever, so they end it.
  bool warm_up() override {
    if (has_evicted_) return false;
    const bool has_acted = hold_session() || hold_session();
    quiet_.disturb();
    return has_acted;
  }

  [[nodiscard]] std::optional<Reason> explain(AppId app) const override {
    if (ledger_.app(app).unmet == 0) return std::nullopt;
    return explainer_.explain(controller_.job(app), true);
  }

  [[nodiscard]] std::vector<Reason> explain_all(std::span<const AppId> apps, Detail detail) const override {
    std::vector<Reason> causes;
    causes.reserve(apps.size());
    for (const AppId app : apps)
      causes.push_back(explainer_.explain(controller_.job(app), detail == Detail::kWithWords));
    return causes;
  }

  void describe_contender(AppId app, Contender& contender) const override {
    explainer_.describe_contender(controller_.job(app), contender);
  }

  [[nodiscard]] int queue_priority(QueueId queue) const override { return state_.queues[queue].spec.priority; }

  [[nodiscard]] std::string explain_preemption(AppId app, QueueId holder) const override {
    return explainer_.explain_evictions(controller_.job(app), holder);
  }

  [[nodiscard]] PolicyCounters counters() const override { return counters_; }

 private:
  struct Started {
    Pod* pod = nullptr;
    Millis due = kForever;
  };

  void recount() {
    std::vector<QueueSpec> specs = queues_.specs();
    std::vector<QueueSummary> summaries = summarise_queues(specs, state_.conf, ledger_.partitions(), ledger_.types());
    state_.recount(std::move(specs));
    quiet_.disturb();
    ledger_.publish_queues(std::move(summaries));
  }

  /// The time of the next session that has to be held, given that nothing else happens before `change`.
  Millis next_session(Millis change) {
    const Millis period = state_.conf.period;
    const auto first_from = [&](Millis time) { return (time + period - 1) / period; };
    std::int64_t number = first_from(std::max(no_session_before_, ledger_.now()));
    const std::optional<QuietSessions::Cycle>& cycle = quiet_.cycle();
    if (state_.jobs.empty() || (cycle && change >= kForever)) return kForever;
    if (cycle && skips_sessions_ && first_from(change) > number) {
      const std::int64_t cycles = (first_from(change) - number) / cycle->length;
      if (cycle->drift != 0) {
        state_.search.drift(static_cast<std::size_t>(cycles) % state_.nodes.live().size() * cycle->drift);
      }
      number += cycles * cycle->length;
      counters_.heartbeats_skipped += cycles * cycle->length;
      if (cycles > 0) no_session_before_ = (number - 1) * period + 1;
    }
    return number * period;
  }

  /// True if it starts or ends a container.
  bool hold_session() {
    const std::int64_t number = ledger_.now() / state_.conf.period;
    const std::size_t start = state_.search.start();
    controller_.create_pods(number);
    const Decisions decisions = Session::run(state_, number, counters_.heartbeats_visited++);
    for (Pod* pod : decisions.bound) start_container(*pod);
    for (const Pod* pod : decisions.evicted) end(pod->container, ContainerOutcome::kPreempted);
    has_evicted_ = has_evicted_ || !decisions.evicted.empty();

    const bool has_acted = !decisions.bound.empty() || !decisions.evicted.empty();
    if (has_acted || decisions.phases_changed) {
      quiet_.disturb();
    } else {
      quiet_.note(number, start, decisions, state_);
    }
    if (!has_acted && (decisions.holds_changed || decisions.phases_changed)) tell_watchers();
    return has_acted;
  }

  void start_container(Pod& pod) {
    state_.set_status(pod, PodStatus::kRunning);
    pod.container = ledger_.start_container(job_of(pod).app, pod.stage->index, pod.node, pod.stage->shape->size);
    if (pod.container >= started_.size()) started_.resize(pod.container + 1);
    started_[pod.container] = {&pod};
    due_changed(pod.container);
  }

  void end(ContainerId container, ContainerOutcome outcome) {
    const Started started = std::exchange(started_[container], {});
    dues_.erase({started.due, ledger_.container(container).serial, container});
    state_.set_status(*started.pod,
                      outcome == ContainerOutcome::kFinished ? PodStatus::kSucceeded : PodStatus::kAbsent);
    quiet_.disturb();
    ledger_.end_container(container, outcome);
  }

  Ledger& ledger_;
  bool skips_sessions_;
  State state_;
  QueueSource queues_;
  JobController controller_;
  Explainer explainer_;
  QuietSessions quiet_;
  bool has_evicted_ = false;
  Millis no_session_before_ = 0;
  std::vector<Started> started_;  ///< By container.
  std::set<std::tuple<Millis, std::uint64_t, ContainerId>> dues_;
  PolicyCounters counters_;
};

}  // namespace
}  // namespace fairway::volcano

namespace fairway {

std::unique_ptr<Policy> make_volcano_policy(const PolicySetup& setup) {
  return std::make_unique<volcano::VolcanoPolicy>(setup);
}

}  // namespace fairway
