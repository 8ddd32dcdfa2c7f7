#include "sim/scenario/reading/app_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/io/text/dates.h"
#include "sim/scenario/reading/cycles.h"

namespace fairway {
namespace {

void warn_of_unknown(std::string_view kind, const std::map<std::string, int>& named, const std::set<std::string>& known,
                     const std::string& file, const Warn& warn) {
  std::vector<std::pair<int, std::string>> unknown;
  for (const auto& [name, line] : named) {
    if (!known.contains(name)) unknown.emplace_back(line, name);
  }
  if (unknown.empty()) return;
  const auto& [line, name] = *std::ranges::min_element(unknown);
  std::string cause = fmt::format("a stage asks for {} {}, which the cluster never has", kind, quote(name));
  if (unknown.size() > 1) cause += fmt::format(" (nor {} more that stages ask for)", unknown.size() - 1);
  warn({{file, line}, cause, suggest(name, {known.begin(), known.end()})});
}

}  // namespace

std::string suggest_app(std::string_view typed, const Workload& workload) {
  constexpr std::uint32_t kMostCompared = 20'000;
  std::vector<std::string> names(std::min(workload.size(), kMostCompared));
  for (std::uint32_t index = 0; index < names.size(); ++index) names[index] = workload.app(index).submission.name;
  return suggest(typed, names);
}

void AppList::add(const YamlNode& map) {
  const std::uint32_t index = workload_->size();
  if (files_.empty() || files_.back() != *map.file) files_.push_back(*map.file);
  if (index == kMostApps) map.fail(fmt::format("there are more than the limit of {} apps", kMostApps));
  WrittenApp app = read_app(map, sizes_);
  app.spec.file = static_cast<std::uint32_t>(files_.size() - 1);
  workload_->add(app.spec);
  if (!app.after.empty()) after_[index] = std::move(app.after);
  if (app.recurrence) recurrences_[index] = *app.recurrence;
  has_gangs_ = has_gangs_ || app.spec.submission.gang_size > 0;
  for (const StageSpec& stage : app.spec.stages) {
    for (const std::string& rack : stage.request.racks) racks_.try_emplace(rack, map.line);
    for (const std::string& node : stage.request.nodes) nodes_.try_emplace(node, map.line);
  }
}

void AppList::start_dates_at_zero() {
  Millis first = kForever;
  for (std::uint32_t index = 0; index < workload_->size(); ++index) {
    const Millis submit = workload_->submit_time(index);
    if (submit >= kEarliestDate) first = std::min(first, submit);
  }
  if (first != kForever) workload_->count_from(first);
}

std::shared_ptr<PackedWorkload> AppList::finish(Millis until) {
  refuse_duplicates();
  if (!recurrences_.empty()) {
    expand_recurrences(until);
    refuse_duplicates();
  }
  link();
  return workload_;
}

void AppList::refuse_duplicates() {
  const auto repeat = workload_->index_names();
  if (!repeat) return;
  const AppSpec second = workload_->app(repeat->second);
  throw InputError{origin_of(second),
                   fmt::format("duplicate app name {}, first used on line {}", quote(second.submission.name),
                               workload_->app(repeat->first).line),
                   "Give each app a name of its own."};
}

std::int64_t AppList::occurrences(const AppSpec& app, const Recurrence& recurrence, Millis until) const {
  if (recurrence.times) {
    if (*recurrence.times < (kForever / 1024 - app.submit) / recurrence.every) return *recurrence.times;
    throw InputError{origin_of(app), "the last occurrence lies too far ahead", "Lower 'every' or 'times'."};
  }
  if (until == kForever) {
    throw InputError{origin_of(app), fmt::format("app {} recurs without end", quote(app.submission.name)),
                     "Give the scenario an 'until', or the app 'times'."};
  }
  // One submitted at `until` itself could never run, and would count as starved.
  return std::max<std::int64_t>(1, (until - app.submit + recurrence.every - 1) / recurrence.every);
}

void AppList::expand_recurrences(Millis until) {
  const auto written = std::exchange(workload_, std::make_shared<PackedWorkload>());
  const auto written_after = std::exchange(after_, {});
  for (std::uint32_t index = 0; index < written->size(); ++index) {
    AppSpec app = written->app(index);
    const auto append = [&, after = written_after.find(index)] {
      if (after != written_after.end()) after_[workload_->size()] = after->second;
      workload_->add(app);
    };
    const auto recurrence = recurrences_.find(index);
    if (recurrence == recurrences_.end()) {
      append();
      continue;
    }
    const std::string name = app.submission.name;
    const std::int64_t count = occurrences(app, recurrence->second, until);
    if (count + workload_->size() > kMostApps) {
      throw InputError{origin_of(app),
                       fmt::format("app {} recurs {} times, past the limit of {} apps", quote(name), count, kMostApps),
                       "Raise 'every', or lower 'times' or 'until'."};
    }
    const Series series{workload_->size(), static_cast<std::uint32_t>(count), recurrence->second.every};
    series_by_name_[name] = series_by_first_[series.first] = series;
    for (std::int64_t occurrence = 0; occurrence < count; ++occurrence) {
      app.submission.name = fmt::format("{}-{}", name, occurrence);
      append();
      app.submit += series.every;
      app.running = false;
      app.recorded = {};
    }
  }
}

std::uint32_t AppList::predecessor(std::uint32_t index, const std::string& name) const {
  if (const auto found = workload_->find(name)) return *found;
  const auto named = series_by_name_.find(name);
  if (named == series_by_name_.end()) {
    throw InputError{origin_of(workload_->app(index)), fmt::format("'after' names {}, which is no app", quote(name)),
                     suggest_app(name, *workload_)};
  }
  const Series& series = named->second;
  std::int64_t occurrence = (workload_->submit_time(index) - workload_->submit_time(series.first)) / series.every;
  if (auto own = series_by_first_.upper_bound(index); own != series_by_first_.begin()) {
    const Series& mine = (--own)->second;
    if (index < mine.first + mine.count && mine.every == series.every) occurrence = index - mine.first;
  }
  return series.first + static_cast<std::uint32_t>(std::clamp<std::int64_t>(occurrence, 0, series.count - 1));
}

void AppList::link() {
  std::vector<Dependency> dependencies;
  for (const auto& [index, names] : after_) {
    std::set<std::uint32_t> predecessors;
    for (const std::string& name : names) predecessors.insert(predecessor(index, name));
    for (const std::uint32_t earlier : predecessors) dependencies.emplace_back(index, earlier);
    workload_->set_predecessors(index, {predecessors.begin(), predecessors.end()});
  }
  const auto app = [&](std::size_t index) { return workload_->app(static_cast<std::uint32_t>(index)); };
  if (const auto cycle = find_cycle(dependencies, [&](std::size_t index) { return app(index).submission.name; })) {
    throw InputError{origin_of(app(cycle->first_member)), "apps wait for each other in a cycle: " + cycle->text,
                     "Remove one 'after' of the cycle."};
  }
}

void AppList::check_places(const Scenario& scenario, const Warn& warn) const {
  if (racks_.empty() && nodes_.empty()) return;
  std::set<std::string> racks;
  std::set<std::string> nodes;
  for_each_node(scenario, [&](const NodeSpec& node) {
    racks.insert(node.rack);
    if (!nodes_.empty()) nodes.insert(node.name);
  });
  warn_of_unknown("rack", racks_, racks, files_.front(), warn);
  warn_of_unknown("node", nodes_, nodes, files_.front(), warn);
}

}  // namespace fairway
