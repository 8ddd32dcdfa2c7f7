#include "sim/engine/live_apps.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/policies.h"
#include "sim/app/expected_durations.h"
#include "sim/app/without_master.h"

namespace fairway {
namespace {

constexpr std::string_view kMaxAttemptsKey = "yarn.resourcemanager.am.max-attempts";

/// Under any higher limit, Hadoop does not count the loss of a node or preemption against an app.
bool allows_one_attempt_only(const Properties& properties) {
  const Property* limit = properties.find(kMaxAttemptsKey);
  return limit != nullptr && java::trim(limit->value) == "1";
}

Waste::Kind kind_of_loss(bool is_preemption) { return is_preemption ? Waste::Kind::kPreempted : Waste::Kind::kFailed; }

}  // namespace

LiveApps::LiveApps(Ledger& ledger, Policy& policy, const Observers& observers, Agenda& agenda, const Scenario& scenario)
    : ledger_{ledger},
      policy_{policy},
      observers_{observers},
      agenda_{agenda},
      host_{ledger, policy, observers},
      allows_one_attempt_only_{allows_one_attempt_only(scenario.properties)},
      has_masters_{policy_named(scenario.policy).has_masters} {}

Millis LiveApps::submit(std::uint32_t index, AppSpec spec) {
  if (!has_masters_) remove_master(spec);
  set_expected_durations(spec);
  auto live = std::make_unique<LiveApp>(std::move(spec));
  if (!is_plain(live->spec)) live->behaviour = std::make_unique<Behaviour>(host_, live->spec);
  const Submission& submission = live->spec.submission;
  App record{.submission = &submission, .index = index, .submitted = ledger_.now()};
  record.asks.reserve(live->spec.stages.size() + 1);
  record.asks.push_back({submission.master ? &*submission.master : nullptr});
  for (const StageSpec& stage : live->spec.stages) record.asks.push_back({&stage.request});

  const AppId id = ledger_.open_app(std::move(record));
  if (id >= apps_.size()) apps_.resize(id + 1);
  apps_[id] = std::move(live);
  by_index_[index] = id;

  Admission admission = policy_.submit(id);
  ledger_.edit_app(id).queue = admission.refusal ? kNoId : admission.queue;
  observers_.tell(&Observer::app_submitted, id);
  if (admission.refusal) {
    ledger_.edit_app(id).refusal = std::move(admission.refusal);
    record_end(id, AppOutcome::kRejected);
    close(id);
    return kForever;
  }
  policy_.start_attempt(id);
  if (submission.master) {
    ask_for_master(id);
  } else {
    apps_[id]->phase = Phase::kWorking;
    if (apps_[id]->behaviour) apps_[id]->behaviour->master_started();
    touch(id);
  }
  return std::min(kForever, ledger_.now() + admission.lifetime);
}

void LiveApps::kill(std::uint32_t index, const std::string& killer) {
  const auto entry = by_index_.find(index);
  if (entry == by_index_.end() || apps_[entry->second]->phase == Phase::kLeaving) return;
  ledger_.edit_app(entry->second).killed_by = killer;
  end_now(entry->second, AppOutcome::kKilled);
}

void LiveApps::container_started(ContainerId id) {
  const Container& container = ledger_.container(id);
  App& record = ledger_.edit_app(container.app);
  LiveApp& app = *apps_[container.app];
  if (!record.started) {
    record.started = container.start;
    record.outcome = AppOutcome::kRunning;
  }
  touch(container.app);
  if (container.stage == kMasterStage) {
    app.master = id;
    app.phase = Phase::kWorking;
    if (app.behaviour) {
      app.behaviour->master_started();
    } else {
      app.stages.forget_asks();
    }
    masters_started_.push_back(container.app);
    return;
  }
  if (!record.first_task) record.first_task = container.start;
  if (app.behaviour) {
    app.behaviour->task_started(id, container.stage);
  } else {
    app.stages.task_started(container.stage);
  }
}

Millis LiveApps::begin_work(ContainerId id) {
  const Container& container = ledger_.container(id);
  // A master does not wait for its own GPUs.
  if (container.stage == kMasterStage) return container.due;
  if (Behaviour* behaviour = apps_[container.app]->behaviour.get()) {
    behaviour->begin_work(id);
    touch(container.app);
    return host_.take_due(id);
  }
  const Millis duration = spec(container.app).stages[static_cast<std::size_t>(container.stage)].duration;
  return std::min(kForever, ledger_.now() + std::max<Millis>(1, duration));
}

void LiveApps::container_ended(ContainerId id) {
  const Container& container = ledger_.container(id);
  LiveApp& app = *apps_[container.app];
  if (container.outcome == ContainerOutcome::kFinished) host_.note_progress();
  if (app.phase == Phase::kEnding) {
    if (app.behaviour && container.stage != kMasterStage) app.behaviour->task_dropped(id);
  } else if (container.stage != kMasterStage) {
    task_ended(app, id);
    touch(container.app);
  } else if (app.phase == Phase::kLeaving) {
    record_end(container.app, AppOutcome::kFinished);
    masters_finished_.push_back(container.app);
  } else {
    master_lost(app, id);
  }
}

void LiveApps::task_ended(LiveApp& app, ContainerId id) {
  const Container& container = ledger_.container(id);
  if (container.outcome == ContainerOutcome::kFinished) {
    return app.behaviour ? app.behaviour->task_finished(id) : app.stages.task_finished(container.stage);
  }
  const bool falls_with_master = container.outcome == ContainerOutcome::kKilled && app.master_was_preempted;
  const Waste::Kind kind = kind_of_loss(container.outcome == ContainerOutcome::kPreempted || falls_with_master);
  if (app.behaviour) return app.behaviour->task_lost(id, kind);
  app.stages.task_lost(container.stage);
  host_.note_waste({id, kind, ledger_.now() - container.start});
}

void LiveApps::master_lost(LiveApp& app, ContainerId id) {
  const Container& container = ledger_.container(id);
  app.phase = Phase::kAwaitingMaster;
  app.master_was_preempted = container.outcome == ContainerOutcome::kPreempted;
  masters_lost_.push_back(container.app);
  host_.note_waste({id, kind_of_loss(app.master_was_preempted), ledger_.now() - container.start});
  if (app.behaviour) app.behaviour->master_lost();
  set_timer(container.app, kForever);
}

// Hadoop's apps go through these moves side by side, one event each, so every app makes one before any makes the next.
void LiveApps::move_masters() {
  for (const AppId id : masters_started_) {
    if (apps_[id]->phase == Phase::kWorking) policy_.asks_changed(id, {});
  }
  masters_started_.clear();

  for (const AppId id : masters_finished_) end_attempt(id, false);
  for (const AppId id : masters_finished_) {
    policy_.remove_app(id);
    close(id);
  }
  masters_finished_.clear();

  if (masters_lost_.empty()) return;
  const std::vector<AppId> lost = std::exchange(masters_lost_, {});
  if (allows_one_attempt_only_) return fail_for_lost_masters(lost);
  for (const AppId id : lost) end_attempt(id, apps_[id]->spec.submission.keeps_containers);
  for (const AppId id : lost) policy_.start_attempt(id);
  for (const AppId id : lost) ask_for_master(id);
}

void LiveApps::fail_for_lost_masters(const std::vector<AppId>& lost) {
  for (const AppId id : lost) {
    ledger_.edit_app(id).killed_by = "its master was lost, and " + std::string{kMaxAttemptsKey} + " is 1";
    record_end(id, AppOutcome::kFailed);
  }
  for (const AppId id : lost) end_attempt(id, false);
  for (const AppId id : lost) {
    policy_.remove_app(id);
    close(id);
  }
}

void LiveApps::answer() {
  if (touched_.size() > 1) {
    std::sort(touched_.begin(), touched_.end(),
              [&](AppId left, AppId right) { return ledger_.app(left).index > ledger_.app(right).index; });
  }
  while (!touched_.empty()) {
    const AppId id = touched_.back();
    touched_.pop_back();
    apps_[id]->touched = false;
    answer(id);
  }
  host_.announce_dues();
}

void LiveApps::take_timer() {
  const AppId id = host_.take_timer();
  apps_[id]->timer = kForever;
  answer_by_behaviour(id, false);
}

void LiveApps::end_run() {
  for (const auto& [index, id] : by_index_) {
    if (!apps_[id]->behaviour) continue;
    for (const ContainerId container : ledger_.app(id).containers) {
      if (ledger_.container(container).stage != kMasterStage) apps_[id]->behaviour->task_dropped(container);
    }
  }
}

bool LiveApps::has_work_under_way_since(Millis time) const {
  return std::ranges::any_of(by_index_, [&](const auto& entry) {
    const LiveApp& app = *apps_[entry.second];
    if (app.timer < kForever && app.timer_set <= time) return true;
    return std::ranges::any_of(ledger_.app(entry.second).containers, [&](ContainerId id) {
      const Container& container = ledger_.container(id);
      if (app.behaviour && container.stage != kMasterStage) return app.behaviour->work_of(id).since <= time;
      return container.start <= time && container.due < kForever;
    });
  });
}

std::optional<Millis> LiveApps::time_at_risk(ContainerId id) const {
  const Container& container = ledger_.container(id);
  const Behaviour* behaviour = apps_[container.app]->behaviour.get();
  if (behaviour == nullptr || container.stage == kMasterStage) return std::nullopt;
  return behaviour->work_of(id).unsaved_ms;
}

std::vector<AppId> LiveApps::ids() const {
  std::vector<AppId> ids;
  ids.reserve(by_index_.size());
  for (const auto& [index, id] : by_index_) ids.push_back(id);
  return ids;
}

void LiveApps::touch(AppId id) {
  if (!std::exchange(apps_[id]->touched, true)) touched_.push_back(id);
}

void LiveApps::answer(AppId id) {
  LiveApp& app = *apps_[id];
  if (app.phase != Phase::kWorking) return;
  if (app.behaviour) return answer_by_behaviour(id, true);
  if (app.stages.has_news()) return answer_with_news(id);
  send_asks(id, {});
}

[[gnu::noinline]] void LiveApps::answer_with_news(AppId id) {
  LiveApp& app = *apps_[id];
  app.stages.take_stages_to_ask(stages_to_ask_);
  for (const StageIndex stage : stages_to_ask_) ledger_.set_ask(id, stage, app.stages.outstanding(stage));
  const bool all_done = app.stages.all_done();
  send_asks(id, stages_to_ask_);
  if (all_done) leave(id);
}

/// A master that only its own timer woke calls the scheduler only if it has something to ask.
void LiveApps::answer_by_behaviour(AppId id, bool is_touched) {
  LiveApp& app = *apps_[id];
  stages_to_ask_.clear();
  for (const auto& [stage, count] : app.behaviour->answer()) {
    ledger_.set_ask(id, stage, count);
    stages_to_ask_.push_back(stage);
  }
  const Millis leaves_at = app.behaviour->leaves_at();
  const bool is_leaving = leaves_at <= ledger_.now();
  set_timer(id, is_leaving ? kForever : app.behaviour->next_answer());
  // So that a policy can plan on it.
  if (!is_leaving && app.master != kNoId) host_.set_due(app.master, leaves_at);
  if (is_touched || !stages_to_ask_.empty()) send_asks(id, stages_to_ask_);
  if (is_leaving && apps_[id]) leave(id);
}

void LiveApps::set_timer(AppId id, Millis time) {
  if (time != apps_[id]->timer) apps_[id]->timer_set = ledger_.now();
  host_.move_timer(id, std::exchange(apps_[id]->timer, time), time);
}

void LiveApps::ask_for_master(AppId id) {
  ledger_.set_ask(id, kMasterStage, 1);
  send_asks(id, std::array{kMasterStage});
}

void LiveApps::send_asks(AppId id, std::span<const StageIndex> stages) {
  if (!stages.empty()) observers_.tell(&Observer::asks_changed, id);
  if (auto refusal = policy_.asks_changed(id, stages)) fail(id, std::move(*refusal));
}

[[gnu::cold]] void LiveApps::fail(AppId id, Reason&& refusal) {
  ledger_.edit_app(id).refusal = std::move(refusal);
  end_now(id, AppOutcome::kFailed);
}

void LiveApps::leave(AppId id) {
  LiveApp& app = *apps_[id];
  if (!app.spec.submission.master) {
    end_now(id, AppOutcome::kFinished);
    return;
  }
  app.phase = Phase::kLeaving;
  ledger_.set_due(app.master, std::max(ledger_.now(), ledger_.container(app.master).start + 1));
  policy_.due_changed(app.master);
}

void LiveApps::end_attempt(AppId id, bool keep_tasks) {
  if (ledger_.app(id).unmet > 0) {
    for (StageIndex stage = kMasterStage; stage < ledger_.app(id).stage_count(); ++stage) ledger_.set_ask(id, stage, 0);
    observers_.tell(&Observer::asks_changed, id);
  }
  policy_.end_attempt(id, keep_tasks);
}

void LiveApps::record_end(AppId id, AppOutcome outcome) {
  apps_[id]->phase = Phase::kEnding;
  App& record = ledger_.edit_app(id);
  record.ended = ledger_.now();
  record.outcome = outcome;
}

void LiveApps::end_now(AppId id, AppOutcome outcome) {
  record_end(id, outcome);
  end_attempt(id, false);
  policy_.remove_app(id);
  close(id);
}

void LiveApps::close(AppId id) {
  observers_.tell(&Observer::app_ended, id);
  if (apps_[id]->touched) std::erase(touched_, id);
  set_timer(id, kForever);
  const App& record = ledger_.app(id);
  by_index_.erase(record.index);
  agenda_.app_ended(record.index, record.outcome == AppOutcome::kFinished, ledger_.now());
  ledger_.close_app(id);
  apps_[id].reset();
}

}  // namespace fairway
