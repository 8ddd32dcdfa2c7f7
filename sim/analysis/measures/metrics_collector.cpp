#include "sim/analysis/measures/metrics_collector.h"

#include <algorithm>

#include "scheduler/cluster/explainable.h"
#include "scheduler/gang/deadlocks.h"
#include "sim/analysis/measures/group_statistics.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

bool is_held_back(const App& app) { return !app.ended && app.unmet > 0; }

/// `reason` is why it is held back, or else why it was refused.
Setback setback_of(const App& app, const std::optional<Reason>& reason) {
  if (!app.killed_by.empty()) return {.detail = app.killed_by};
  if (reason) return {reason->cause, reason->detail};
  if (app.ended) return {};
  return {.detail = is_held_back(app) ? "containers not yet granted: " + std::to_string(app.unmet)
                                      : "it has all that it asked for, and was still at work"};
}

/// What the app needs to be at work: its master and its first stages, with an elastic one at its minimum.
Resources first_demand(const AppSpec& app) {
  Resources demand = app.submission.master ? app.submission.master->size : Resources{};
  for (const StageSpec& stage : app.stages) {
    if (stage.after.empty()) demand += stage.request.size * (stage.elastic ? stage.elastic->min_count : stage.count);
  }
  return demand;
}

}  // namespace

void MetricsCollector::run_started(const RunView& run) {
  metrics_.types = run.ledger().types();
  metrics_.warmup = options_.warmup;
  metrics_.prices = run.scenario().prices;
  metrics_.cluster.name = "cluster";
  metrics_.apps.resize(run.scenario().workload->size());
  if (options_.use_by_user_and_app) metrics_.app_use.resize(metrics_.apps.size());
  scale_.types = metrics_.types.size();
  nodes_changed(run);
}

void MetricsCollector::nodes_changed(const RunView& run) {
  const Ledger& ledger = run.ledger();
  if (ledger.total() == metrics_.total) return;
  advance_gauges(ledger.now());
  capacity_.change(ledger.now(), ledger.total() - metrics_.total, 1, scale_);
  metrics_.total = ledger.total();
  for (std::size_t type = 0; type < scale_.types; ++type) {
    scale_.share_of_one[type] = metrics_.total[type] > 0 ? 1 / static_cast<double>(metrics_.total[type]) : 0;
  }
}

void MetricsCollector::app_submitted(const RunView& run, AppId id) {
  const Ledger& ledger = run.ledger();
  const App& app = ledger.app(id);
  learn_queues(ledger);
  if (id >= live_.size()) live_.resize(id + 1);
  const AppSpec& spec = run.spec(id);
  live_[id] = {.index = app.index,
               .user = user_named(app.submission->user),
               .deadline = spec.deadline ? spec.submit + *spec.deadline : kForever};
  if (options_.use_by_user_and_app) {
    app_gauges_.resize(live_.size());
    app_gauges_[id] = UsageGauge{options_.warmup};
  }
  if (app.queue != kNoId) claim(run, id);
  asks_changed(run, id);
}

void MetricsCollector::claim(const RunView& run, AppId id) {
  constexpr std::int64_t kMostOfSmallGang = 8;
  constexpr std::int64_t kMostOfMediumGang = 64;
  const Ledger& ledger = run.ledger();
  const App& app = ledger.app(id);
  const Resources& demand = live_[id].first_demand = first_demand(run.spec(id));
  const Resources& claimed = queue_gauges_[app.queue].claimed += demand;
  if (app.submission->gang_size == 0) return;
  const Resources guaranteed = ledger.queues()[app.queue].whole_share().guaranteed;
  AppMetrics& gang = metrics_.apps[app.index];
  const std::int64_t gpus = demand.gpus() / ledger.types().scale(kGpus);
  // A GPU cluster's quotas often leave the other resources open.
  gang.is_owed_gang = demand.gpus() > 0 ? claimed.gpus() <= guaranteed.gpus() : claimed.fits_in(guaranteed);
  gang.gang_size = gpus <= kMostOfSmallGang    ? GangSize::kSmall
                   : gpus <= kMostOfMediumGang ? GangSize::kMedium
                                               : GangSize::kLarge;
}

void MetricsCollector::asks_changed(const RunView& run, AppId id) {
  const Ledger& ledger = run.ledger();
  note_pending(id, ledger.app(id).unmet > 0, ledger.now());
}

void MetricsCollector::app_ended(const RunView& run, AppId id) {
  const Millis now = run.ledger().now();
  record(run, id);
  note_pending(id, false, now);
  if (const QueueId queue = run.ledger().app(id).queue; queue != kNoId)
    queue_gauges_[queue].claimed -= live_[id].first_demand;
  AppMetrics& app = metrics_.apps[live_[id].index];
  app.missed_deadline =
      live_[id].deadline != kForever && (app.outcome != AppOutcome::kFinished || now > live_[id].deadline);
  if (options_.use_by_user_and_app) metrics_.app_use[live_[id].index] = app_gauges_[id].sums();
  live_[id] = {};
}

void MetricsCollector::container_started(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  hold(ledger, container, 1);
  if (ledger.app(container.app).unmet == 0) note_pending(container.app, false, ledger.now());
}

void MetricsCollector::container_ended(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  hold(ledger, container, -1);
  if (container.outcome == ContainerOutcome::kPreempted) charge_preemption(ledger, container, 1, 0);
}

void MetricsCollector::time_wasted(const RunView& run, Waste waste) {
  const Ledger& ledger = run.ledger();
  if (ledger.now() < options_.warmup) return;
  const Container& container = ledger.container(waste.container);
  if (waste.kind == Waste::Kind::kPreempted) charge_preemption(ledger, container, 0, waste.ms);
  const double gpus = static_cast<double>(container.size->gpus()) / static_cast<double>(ledger.types().scale(kGpus));
  GpuWaste& sums = metrics_.apps[live_[container.app].index].gpu_waste;
  if (waste.kind == Waste::Kind::kIdle) {
    sums.idle_ms += gpus * static_cast<double>(std::min(waste.ms, ledger.now() - options_.warmup));
  } else {
    sums.lost_ms += gpus * static_cast<double>(waste.ms);
  }
}

void MetricsCollector::run_ended(const RunView& run) {
  const Ledger& ledger = run.ledger();
  learn_queues(ledger);
  metrics_.nodes = ledger.live_nodes();
  for (QueueId id = 0; id < ledger.queues().size(); ++id) {
    const QueueSummary& summary = ledger.queues()[id];
    QueueMetrics& queue = metrics_.queues[id];
    queue.is_leaf = summary.is_leaf;
    const QueueSummary::Share whole = summary.whole_share();
    queue.guaranteed = whole.guaranteed;
    queue.maximum = whole.maximum;
  }
  for (const AppId id : run.live_apps()) record(run, id);
  if (options_.explain_setbacks) explain_live_apps(run);
  name_deadlocks(run);
}

void MetricsCollector::explain_live_apps(const RunView& run) {
  std::vector<AppId> held_back = run.live_apps();
  std::erase_if(held_back, [&](AppId id) { return !is_held_back(run.ledger().app(id)); });
  const std::vector<std::optional<Reason>> reasons = explain_each(run.policy(), held_back, Detail::kWithWords);
  for (std::size_t place = 0; place < held_back.size(); ++place) {
    const App& app = run.ledger().app(held_back[place]);
    metrics_.setbacks[app.index] = setback_of(app, reasons[place]);
  }
}

Metrics MetricsCollector::finish(const Scenario& scenario, const RunResult& result) {
  metrics_.end = result.end;
  const bool is_stuck = result.ending == Ending::kStuck;
  advance_gauges(result.end);
  for (AppId id = 0; id < live_.size(); ++id) {
    const LiveApp& live = live_[id];
    if (live.index == kNoId) continue;
    AppMetrics& app = metrics_.apps[live.index];
    if (live.pending_since != kForever)
      app.pending = is_stuck ? kForever : app.pending + result.end - live.pending_since;
    app.missed_deadline = live.deadline != kForever && (is_stuck || live.deadline <= result.end);
    if (options_.use_by_user_and_app) metrics_.app_use[live.index] = app_gauges_[id].sums();
  }
  add_unsubmitted_apps(scenario);
  place_unaccepted_apps();
  average_use();
  sum_up_apps(metrics_);
  return std::move(metrics_);
}

void MetricsCollector::learn_queues(const Ledger& ledger) {
  if (queue_gauges_.empty()) {
    queue_gauges_.reserve(ledger.queues().size());
    metrics_.queues.reserve(ledger.queues().size());
  }
  while (queue_gauges_.size() < ledger.queues().size()) {
    const QueueSummary& summary = ledger.queues()[queue_gauges_.size()];
    queue_gauges_.push_back({summary.parent, UsageGauge{options_.warmup}});
    QueueMetrics& queue = metrics_.queues.emplace_back();
    queue.name = summary.path;
    queue.parent = summary.parent;
  }
}

void MetricsCollector::advance_gauges(Millis now) {
  capacity_.advance(now, scale_);
  for (QueueGauge& queue : queue_gauges_) queue.gauge.advance(now, scale_);
  for (UsageGauge& gauge : user_gauges_) gauge.advance(now, scale_);
  for (UsageGauge& gauge : app_gauges_) gauge.advance(now, scale_);
}

std::uint32_t MetricsCollector::user_named(const std::string& name) {
  const auto [entry, is_new] = users_.try_emplace(name, static_cast<std::uint32_t>(users_.size()));
  if (is_new) {
    metrics_.users.push_back({.name = name});
    if (options_.use_by_user_and_app) user_gauges_.emplace_back(options_.warmup);
  }
  return entry->second;
}

void MetricsCollector::hold(const Ledger& ledger, const Container& container, std::int64_t sign) {
  const Millis now = ledger.now();
  for (QueueId id = ledger.app(container.app).queue; id != kNoId; id = queue_gauges_[id].parent) {
    queue_gauges_[id].gauge.change(now, *container.size, sign, scale_);
  }
  if (!options_.use_by_user_and_app) return;
  app_gauges_[container.app].change(now, *container.size, sign, scale_);
  user_gauges_[live_[container.app].user].change(now, *container.size, sign, scale_);
}

void MetricsCollector::note_pending(AppId id, bool is_pending, Millis now) {
  LiveApp& live = live_[id];
  if (is_pending == (live.pending_since != kForever)) return;
  if (!is_pending) metrics_.apps[live.index].pending += now - live.pending_since;
  live.pending_since = is_pending ? now : kForever;
}

void MetricsCollector::charge_preemption(const Ledger& ledger, const Container& container, std::int64_t containers,
                                         Millis lost_ms) {
  if (ledger.now() < options_.warmup) return;
  const LiveApp& live = live_[container.app];
  const auto charge = [&](PreemptionLoss& loss) {
    loss.containers += containers;
    loss.work_ms += lost_ms;
    for (std::size_t type = 0; type < scale_.types; ++type) {
      loss.resource_ms[type] += static_cast<double>(lost_ms) * static_cast<double>((*container.size)[type]);
    }
  };
  metrics_.apps[live.index].preemptions += containers;
  metrics_.apps[live.index].lost_work_ms += lost_ms;
  charge(metrics_.cluster.preempted);
  charge(metrics_.users[live.user].preempted);
  for (QueueId id = ledger.app(container.app).queue; id != kNoId; id = metrics_.queues[id].parent) {
    charge(metrics_.queues[id].preempted);
  }
}

void MetricsCollector::name_deadlocks(const RunView& run) {
  for (const std::vector<AppId>& cycle : find_deadlocks(run.ledger(), run.live_apps())) {
    Deadlock& deadlock = metrics_.deadlocks.emplace_back();
    for (const AppId id : cycle) {
      const std::uint32_t index = run.ledger().app(id).index;
      deadlock.apps.push_back(index);
      deadlock.idle += held_idle(run.ledger(), id);
      if (options_.explain_setbacks)
        metrics_.setbacks[index] = {Cause::kDeadlock, describe_deadlock(run.ledger(), id, cycle)};
    }
  }
}

void MetricsCollector::record(const RunView& run, AppId id) {
  const App& app = run.ledger().app(id);
  AppMetrics& result = metrics_.apps[app.index];
  result.submitted = app.submitted;
  result.started = app.started.value_or(kForever);
  result.first_task = run.spec(id).stages.empty() ? result.started : app.first_task.value_or(kForever);
  result.ended = app.ended.value_or(kForever);
  result.user = live_[id].user;
  result.outcome = app.outcome;
  result.accepted = app.queue != kNoId;
  result.queue = !result.accepted && app.refusal ? app.refusal->queue : app.queue;
  if (result.queue == kNoId) unaccepted_[app.submission->queue].push_back(app.index);
  if (options_.explain_setbacks && app.outcome != AppOutcome::kFinished) {
    metrics_.setbacks[app.index] = setback_of(app, app.refusal);
  }
}

void MetricsCollector::add_unsubmitted_apps(const Scenario& scenario) {
  for (std::uint32_t index = 0; index < metrics_.apps.size(); ++index) {
    AppMetrics& app = metrics_.apps[index];
    if (app.was_submitted()) continue;
    const AppSpec spec = scenario.workload->app(index);
    app.user = user_named(spec.submission.user);
    app.missed_deadline = spec.deadline && spec.submit + *spec.deadline <= scenario.until;
    unaccepted_[spec.submission.queue].push_back(index);
    if (options_.explain_setbacks && spec.submit <= scenario.until) {
      const auto blocker = std::ranges::find_if(
          spec.after, [&](std::uint32_t earlier) { return metrics_.apps[earlier].outcome != AppOutcome::kFinished; });
      if (blocker == spec.after.end()) continue;
      metrics_.setbacks[index] = {.detail = "never submitted: it comes after " +
                                            scenario.workload->app(*blocker).submission.name +
                                            ", which did not finish"};
    }
  }
}

void MetricsCollector::place_unaccepted_apps() {
  for (const auto& [name, indexes] : unaccepted_) {
    const std::vector<QueueId> queues = queues_named(name, metrics_.queues);
    if (queues.size() != 1) continue;
    for (const std::uint32_t index : indexes) metrics_.apps[index].queue = queues.front();
  }
}

void MetricsCollector::average_use() {
  const auto averaged = [capacity = capacity_.sums(), span = metrics_.end - options_.warmup](const ResourceUse& sums) {
    return UsageGauge::averaged(sums, capacity, span);
  };
  for (QueueId id = 0; id < queue_gauges_.size(); ++id)
    metrics_.queues[id].use = averaged(queue_gauges_[id].gauge.sums());
  for (std::size_t user = 0; user < user_gauges_.size(); ++user) {
    metrics_.users[user].use = averaged(user_gauges_[user].sums());
  }
  for (ResourceUse& use : metrics_.app_use) use = averaged(use);
  if (!metrics_.queues.empty()) metrics_.cluster.use = metrics_.queues[kRootQueue].use;
}

}  // namespace fairway
