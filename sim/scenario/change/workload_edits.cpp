#include "sim/scenario/change/workload_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/base/draws.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/config_view.h"
#include "sim/scenario/change/workload_rewrite.h"
#include "sim/scenario/workload/lone_run.h"

namespace fairway {
namespace {

/// The copies of a scaled queue's app come within this of it, so that the day's pattern stays.
constexpr Millis kCopySpread = 600'000;

class WorkloadEditor {
 public:
  WorkloadEditor(Scenario& scenario, const WorkloadEdits& edits)
      : scenario_{scenario}, edits_{edits}, rewrite_{scenario} {
    for (const std::string& path : ConfigView{scenario.properties}.queues())
      paths_[std::string{last_part_of(path)}] = path;
  }

  void run(const Warn& warn) {
    for (std::uint32_t index = 0; index < scenario_.workload->size(); ++index)
      edit(index, scenario_.workload->app(index));
    for (const auto& entry : edits_.moved_users) require_used("user " + entry.first);
    for (const std::string& queue : edits_.only_queues) require_used("queue " + queue);
    for (const auto& entry : edits_.queue_loads) require_used("queue " + entry.first);
    if (users_.empty()) throw InputError{{scenario_.file}, "the change leaves no app"};
    const std::shared_ptr<const Workload> before = scenario_.workload;
    rewrite_.finish();
    if (edits_.slice) shift_events(edits_.slice->first, edits_.slice->second);
    std::erase_if(scenario_.expectations, [&](const Expectation& expectation) {
      const bool is_gone = is_left_out(expectation, *before);
      if (is_gone && warn)
        warn({expectation.origin, "this expectation is left out, since the change removes what it is about"});
      return is_gone;
    });
  }

 private:
  [[nodiscard]] std::string path_of(const std::string& queue) const {
    const auto known = paths_.find(queue);
    return known != paths_.end() ? known->second : queue.starts_with("root") ? queue : "root." + queue;
  }

  bool is_in(const AppSpec& app, const std::string& queue) {
    const bool holds = is_within(path_of(app.submission.queue), path_of(queue));
    if (holds) used_.insert("queue " + queue);
    return holds;
  }

  void edit(std::uint32_t index, AppSpec app) {
    if (const auto moved = edits_.moved_users.find(app.submission.user); moved != edits_.moved_users.end()) {
      used_.insert("user " + moved->first);
      app.submission.queue = moved->second;
    }
    const auto kept =
        std::ranges::count_if(edits_.only_queues, [&](const std::string& queue) { return is_in(app, queue); });
    if (!edits_.only_queues.empty() && kept == 0) return;
    double factor = 1;
    for (const auto& [queue, load] : edits_.queue_loads) factor *= is_in(app, queue) ? load : 1;
    // Each queue carries its remainder over, so that it is scaled exactly.
    double& owed = owed_.try_emplace(app.submission.queue, 0.5).first->second;
    owed += factor;
    for (bool is_copy = false; owed >= 1; --owed, is_copy = true) {
      AppSpec copy = app;
      if (factor != 1) copy.recorded = {};
      if (is_copy && !copy.running) copy.submit += draws_.below(kCopySpread);
      if (!cut(copy)) continue;
      users_.insert(copy.submission.user);
      queues_.insert(path_of(copy.submission.queue));
      rewrite_.add(index, std::move(copy));
    }
  }

  bool cut(AppSpec& app) const {
    return !edits_.slice || (app.submit < edits_.slice->second && start_from(edits_.slice->first, app));
  }

  void require_used(const std::string& subject) const {
    if (!used_.contains(subject)) throw InputError{{scenario_.file}, fmt::format("{} has no apps", subject)};
  }

  /// What happened to the cluster before the slice happens at its start.
  void shift_events(Millis from, Millis to) {
    std::ranges::stable_sort(scenario_.events, {}, &ScenarioEvent::at);
    std::erase_if(scenario_.events, [&](const ScenarioEvent& event) { return event.at >= to; });
    for (ScenarioEvent& event : scenario_.events) event.at = std::max<Millis>(0, event.at - from);
    if (scenario_.until != kForever) scenario_.until = std::max<Millis>(0, scenario_.until - from);
  }

  bool is_left_out(const Expectation& expectation, const Workload& before) const {
    const std::string& name = expectation.name;
    // These count from time 0, which a slice moves.
    if (edits_.slice && edits_.slice->first > 0 && (expectation.at || expectation.measure.info->name == "end"))
      return true;
    if (expectation.subject == SubjectKind::kApp) return before.find(name) && !scenario_.workload->find(name);
    if (expectation.subject == SubjectKind::kUser) return !users_.contains(name);
    return expectation.subject == SubjectKind::kQueue &&
           std::ranges::none_of(queues_, [&](const std::string& path) { return is_within(path, path_of(name)); });
  }

  Scenario& scenario_;
  const WorkloadEdits& edits_;
  WorkloadRewrite rewrite_;
  Draws draws_{1};
  std::map<std::string, std::string> paths_;  ///< By short name.
  std::map<std::string, double> owed_;
  std::set<std::string> used_;
  std::set<std::string> users_;
  std::set<std::string> queues_;
};

}  // namespace

void edit_workload(Scenario& scenario, const WorkloadEdits& edits, const Warn& warn) {
  if (!edits.empty()) WorkloadEditor{scenario, edits}.run(warn);
}

}  // namespace fairway
