#include "sim/import/formats/manager_log/logged_app.h"

#include <algorithm>

#include "sim/import/formats/rest/app_totals.h"
#include "sim/import/shaping/stage_shaping.h"

namespace fairway {
namespace {

/// A container killed within this of the app's end was killed because of it.
constexpr Millis kCleanUp = 1000;
/// How often the masters of MapReduce and most frameworks call the scheduler while they ask for containers.
constexpr Millis kMasterHeartbeat = 1000;

}  // namespace

std::uint32_t LoggedApp::shape_of(const Resources& size) {
  Request request{size};
  if (!next_label.empty()) request.label = next_label;
  auto shape = std::ranges::find_if(
      shapes_, [&](const Request& known) { return known.size == size && known.label == request.label; });
  if (shape == shapes_.end()) shape = shapes_.insert(shape, request);
  return static_cast<std::uint32_t>(shape - shapes_.begin());
}

std::optional<Millis> LoggedApp::done() const {
  return !attempts_.empty() && attempts_.rbegin()->second.done ? attempts_.rbegin()->second.done : summarised;
}

LoggedApp::Ran LoggedApp::sort_containers(AppStyle style, Millis end, ImportNotes& notes) const {
  using Fate = Container::Fate;
  Ran ran;
  std::int64_t last_attempt = -1;
  for (const auto& [id, container] : containers_) {
    if (container.start == kForever) continue;
    notes.read("container", "allocated");
    // The clocks may have gone back.
    const PastContainer past{container.start,
                             std::max(container.start, container.end == kForever ? end : container.end),
                             container.shape, container.had_rivals, container.left_room};
    ran.first_start = std::min(past.start, ran.first_start.value_or(kForever));
    // A reservation uses up an id, so a master is the first of its attempt, but not always number 1.
    const auto attempt = attempts_.find(id.first);
    const bool is_first = std::exchange(last_attempt, id.first) != id.first;
    if (is_first && !is_unmanaged &&
        (id.second == 1 || (attempt != attempts_.end() && attempt->second.was_scheduled))) {
      ran.master = {ran.master.value_or(past).start, past.end, past.shape};
    } else if (!container.has_run && container.fate != Fate::kCompleted) {
      notes.skipped("container", container.fate == Fate::kReleased ? "released without running"
                                                                   : "killed or expired before running");
    } else if (container.fate != Fate::kKilled || style == AppStyle::kExecutors || past.end >= end - kCleanUp) {
      ran.tasks.push_back(past);  // An executor's work outlives it.
    } else {
      notes.skipped("container", "preempted or lost, whose task ran again");
    }
  }
  return ran;
}

void LoggedApp::shape_master(AppSpec& app, const Ran& ran, Millis ready, Millis tasks_end) const {
  if (is_unmanaged) return;
  app.submission.master = ran.master ? shapes_[ran.master->shape] : master_of(1024);
  app.submission.master->priority = 0;
  if (!ran.master) return;
  if (app.stages.empty()) {
    app.master_duration = ran.master->end - ran.master->start;
    return;
  }
  app.master_startup = std::max<Millis>(0, ready - ran.master->start);
  // A run's master hears of its last task at its own next heartbeat, and is freed at its node's.
  app.master_heartbeat = app.stages.front().elastic ? 0 : kMasterHeartbeat;
  app.master_linger =
      std::max<Millis>(0, ran.master->end - tasks_end - kMasterHeartbeat / 2 - app.master_heartbeat / 2);
}

void LoggedApp::add_to(Findings& findings, Millis now) const {
  ImportNotes& notes = findings.notes;
  const std::optional<Millis> end = done();
  const AppStyle style = holds_executors(type) ? AppStyle::kExecutors
                         : type == "MAPREDUCE" ? AppStyle::kMapReduce
                                               : AppStyle::kBatch;
  Ran ran = sort_containers(style, end.value_or(now), notes);
  if (!ran.first_start && submitted && !end && !is_unmanaged) {
    AppSpec waiting{submission, *submitted};
    shape_waiting_app(waiting, notes);
    return findings.add_app(waiting, {AppEvidence::Detail::kNothing, true, false, true});
  }
  if (!ran.first_start || (!ran.master && ran.tasks.empty())) {
    return notes.skipped("app", "that never held a container", submitted || ran.first_start ? 1 : 0);
  }

  AppSpec app{submission, submitted.value_or(*ran.first_start)};
  app.recorded.start = std::max(app.submit, *ran.first_start);
  if (end) app.recorded.end = std::max(end, app.recorded.start);
  Millis ready = ran.master ? ran.master->start : app.submit;
  if (!attempts_.empty()) ready = attempts_.rbegin()->second.registered.value_or(ready);
  Millis tasks_end = 0;
  for (const PastContainer& container : ran.tasks) {
    tasks_end = std::max(tasks_end, container.end);
    ready = std::min(ready, container.start);
  }
  notes.read("app", "from the log");
  notes.read("container", "that ran, masters included", std::ssize(ran.tasks) + (ran.master ? 1 : 0));
  app.stages = infer_stages(std::move(ran.tasks), shapes_, style, ready);
  shape_master(app, ran, ready, tasks_end);

  if (!end) notes.assumed("app", "still running: it ends where the record does");
  if (!submitted) notes.assumed("app", "submitted before the log begins: only what the log shows of it");
  if (app.stages.size() > 1)
    notes.assumed("app", "with several stages: told apart by container size, duration and lulls");
  findings.add_app(app,
                   {submitted ? AppEvidence::Detail::kContainers : AppEvidence::Detail::kTotals, true, false, true});
}

}  // namespace fairway
