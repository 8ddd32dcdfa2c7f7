#include "sim/import/formats/manager_log/logged_app.h"

#include <algorithm>

#include "sim/import/formats/rest/app_totals.h"
#include "sim/import/shaping/stage_shaping.h"

namespace fairway {
namespace {

/// A container killed within this of the app's end was killed because of it.
constexpr Millis kCleanUp = 1000;

Millis whole_seconds_in(Millis time) { return std::max<Millis>(0, time) / 1000 * 1000; }

}  // namespace

void LoggedApp::start_container(const YarnId& id, const Resources& size, Millis now, bool has_rivals) {
  const auto [open, is_new] = open_.try_emplace({id.attempt, id.container});
  if (!is_new) return;  // A restarted manager logs the containers that it recovers.
  Request request{size};
  if (!next_label.empty()) request.label = next_label;
  auto shape = std::ranges::find_if(
      shapes_, [&](const Request& known) { return known.size == size && known.label == request.label; });
  if (shape == shapes_.end()) shape = shapes_.insert(shape, request);
  // A reservation uses up an id, so the master is not always the first.
  const bool is_master = std::exchange(awaits_master, false) || (id.container == 1 && !is_unmanaged);
  open->second = {{now, now, static_cast<std::uint32_t>(shape - shapes_.begin()), has_rivals}, is_master};
  if (!first_start_) first_start_ = now;
}

void LoggedApp::container_runs(const YarnId& id) {
  if (const auto open = open_.find({id.attempt, id.container}); open != open_.end()) open->second.has_run = true;
}

void LoggedApp::end_container(const YarnId& id, std::string_view state, Millis now) {
  const auto entry = open_.extract({id.attempt, id.container});
  if (entry.empty()) return;
  Open& open = entry.mapped();
  open.container.end = std::max(now, open.container.start);  // The clocks may have gone back.
  if (open.is_master) {
    master_ = open.container;
  } else if (!open.has_run && state != "COMPLETED") {
    ++(state == "RELEASED" ? released_unused_ : killed_unused_);
  } else {
    (state == "KILLED" ? killed_ : finished_).push_back(open.container);
  }
}

void LoggedApp::shape_master(AppSpec& app, Millis ready, Millis tasks_end) const {
  if (is_unmanaged) return;
  app.submission.master = master_ ? shapes_[master_->shape] : master_of(1024);
  app.submission.master->priority = 0;
  if (!master_) return;
  if (app.stages.empty()) {
    app.master_duration = master_->end - master_->start;
    return;
  }
  app.master_startup = whole_seconds_in(ready - master_->start + 500);
  app.master_linger = whole_seconds_in(master_->end - tasks_end - 1);  // A run frees it at the next heartbeat.
}

void LoggedApp::add_to(Findings& findings, Millis now) {
  ImportNotes& notes = findings.notes;
  const Millis end = done.value_or(now);
  while (!open_.empty()) end_container({0, 0, open_.begin()->first.first, open_.begin()->first.second}, "KILLED", end);

  const AppStyle style = holds_executors(type) ? AppStyle::kExecutors
                         : type == "MAPREDUCE" ? AppStyle::kMapReduce
                                               : AppStyle::kBatch;
  for (const PastContainer& container : killed_) {
    // An executor's work outlives it; a task that was preempted or lost is run again.
    const bool did_work = style == AppStyle::kExecutors || container.end >= end - kCleanUp;
    did_work ? finished_.push_back(container) : notes.skipped("container", "preempted or lost, whose task ran again");
  }
  notes.skipped("container", "released without running", released_unused_);
  notes.skipped("container", "killed or expired before running", killed_unused_);
  if (!first_start_ || (!master_ && finished_.empty())) return notes.skipped("app", "that never held a container");

  AppSpec app{submission, submitted.value_or(*first_start_)};
  app.recorded.start = std::max(app.submit, *first_start_);
  if (done) app.recorded.end = std::max(done, app.recorded.start);
  Millis ready = registered.value_or(master_ ? master_->start : app.submit);
  Millis tasks_end = 0;
  for (const PastContainer& container : finished_) {
    tasks_end = std::max(tasks_end, container.end);
    ready = std::min(ready, container.start);
  }
  notes.read("app", "from the log");
  notes.read("container", "that ran, masters included", std::ssize(finished_) + (master_ ? 1 : 0));
  app.stages = infer_stages(std::move(finished_), shapes_, style, ready);
  shape_master(app, ready, tasks_end);
  if (!done) notes.assumed("app", "still running: it ends where the record does");
  if (!submitted) notes.assumed("app", "submitted before the log begins: only what the log shows of it");
  if (app.stages.size() > 1)
    notes.assumed("app", "with several stages: told apart by container size, duration and lulls");
  findings.add_app(app,
                   {submitted ? AppEvidence::Detail::kContainers : AppEvidence::Detail::kTotals, true, false, true});
}

}  // namespace fairway
