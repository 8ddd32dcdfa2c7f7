#include "sim/engine/live_apps.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fairway {

LiveApps::LiveApps(Ledger& ledger, Policy& policy, const Observers& observers)
    : ledger_{ledger}, policy_{policy}, observers_{observers} {}

Millis LiveApps::submit(std::uint32_t index, AppSpec spec) {
  auto live = std::make_unique<LiveApp>(std::move(spec));
  const Submission& submission = live->spec.submission;
  App record{.submission = &submission, .index = index, .submitted = ledger_.now()};
  record.asks.reserve(live->spec.stages.size() + 1);
  record.asks.push_back({submission.master ? &*submission.master : nullptr});
  for (StageSpec& stage : live->spec.stages) {
    stage.request.expected_duration = stage.duration;
    record.asks.push_back({&stage.request});
  }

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
    app.stages.forget_asks();
    masters_started_.push_back(container.app);
    return;
  }
  if (!record.first_task) record.first_task = container.start;
  app.stages.task_started(container.stage);
}

Millis LiveApps::begin_work(ContainerId id) {
  const Container& container = ledger_.container(id);
  // A master does not wait for its own GPUs.
  if (container.stage == kMasterStage) return container.due;
  const Millis duration = spec(container.app).stages[static_cast<std::size_t>(container.stage)].duration;
  return std::min(kForever, ledger_.now() + std::max<Millis>(1, duration));
}

void LiveApps::container_ended(ContainerId id) {
  const Container& container = ledger_.container(id);
  LiveApp& app = *apps_[container.app];
  if (app.phase == Phase::kEnding) return;
  if (container.stage != kMasterStage) {
    if (container.outcome == ContainerOutcome::kFinished) {
      app.stages.task_finished(container.stage);
    } else {
      app.stages.task_lost(container.stage);
    }
    touch(container.app);
  } else if (app.phase == Phase::kLeaving) {
    record_end(container.app, AppOutcome::kFinished);
    masters_finished_.push_back(container.app);
  } else {
    app.phase = Phase::kAwaitingMaster;
    masters_lost_.push_back(container.app);
  }
}

// Hadoop's apps go through these moves side by side, one event each, so every app makes one before any makes the next.
void LiveApps::follow_masters() {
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
  for (const AppId id : lost) end_attempt(id, apps_[id]->spec.submission.keeps_containers);
  for (const AppId id : lost) policy_.start_attempt(id);
  for (const AppId id : lost) ask_for_master(id);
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
  app.stages.take_stages_to_ask(stages_to_ask_);
  for (const StageIndex stage : stages_to_ask_) ledger_.set_ask(id, stage, app.stages.outstanding(stage));
  const bool all_done = app.stages.all_done();
  send_asks(id, stages_to_ask_);
  if (all_done) leave(id);
}

void LiveApps::ask_for_master(AppId id) {
  ledger_.set_ask(id, kMasterStage, 1);
  send_asks(id, std::array{kMasterStage});
}

void LiveApps::send_asks(AppId id, std::span<const StageIndex> stages) {
  if (!stages.empty()) observers_.tell(&Observer::asks_changed, id);
  if (auto refusal = policy_.asks_changed(id, stages)) {
    ledger_.edit_app(id).refusal = std::move(refusal);
    end_now(id, AppOutcome::kFailed);
  }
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
  by_index_.erase(ledger_.app(id).index);
  ledger_.close_app(id);
  apps_[id].reset();
  ++ended_count_;
}

}  // namespace fairway
