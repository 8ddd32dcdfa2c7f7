#include "sim/import/formats/spark/spark_attempts.h"

#include <algorithm>

namespace fairway {
namespace {

/// The executors of the next attempt start over, after the time in which none worked.
void append_attempt(AppSpec& app, Millis end, const AppSpec& next) {
  Millis pause = std::exchange(app.master_linger, next.master_linger) + std::exchange(app.master_duration, 0) +
                 std::max<Millis>(0, next.submit - end) + next.master_startup + next.master_duration;
  app.recorded = {app.submit, next.recorded.end};
  for (StageSpec stage : next.stages) {
    stage.name = "stage" + std::to_string(app.stages.size() + 1);
    (app.stages.empty() ? app.master_startup : stage.delay) += std::exchange(pause, 0);
    if (!app.stages.empty()) stage.after = {static_cast<StageIndex>(app.stages.size() - 1)};
    app.stages.push_back(std::move(stage));
  }
  (app.stages.empty() ? app.master_duration : app.master_linger) += pause;
}

}  // namespace

void SparkAttempts::add(const AppSpec& attempt, std::int64_t number, Millis end, ImportNotes& notes) {
  const auto [known, is_new] = by_app_[attempt.submission.name].try_emplace(number);
  if (!is_new) notes.skipped("record", "of an app that another record also describes");
  if (!is_new && known->second.end >= end) return;
  known->second = {specs_.size(), end};
  specs_.add(attempt);
}

void SparkAttempts::add_apps_to(Findings& findings) const {
  for (const auto& [name, attempts] : by_app_) {
    AppSpec app = specs_.app(attempts.begin()->second.index);
    for (auto next = std::next(attempts.begin()); next != attempts.end(); ++next) {
      append_attempt(app, std::prev(next)->second.end, specs_.app(next->second.index));
    }
    if (attempts.size() > 1)
      findings.notes.assumed("Spark app", "with several attempts: each runs as it did, under one master");
    findings.notes.read("Spark app", "");
    findings.add_app(app, {.has_unique_id = true});
  }
}

}  // namespace fairway
