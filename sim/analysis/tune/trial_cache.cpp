#include "sim/analysis/tune/trial_cache.h"

#include <algorithm>
#include <set>
#include <utility>

namespace fairway {

void TrialCache::run(const std::vector<Point>& points, const std::vector<std::size_t>& workloads, Need need) {
  std::vector<Key> lacking;
  std::set<Key> seen;
  for (const Point& point : points) {
    for (const std::size_t workload : workloads) {
      charge(point, workload);
      const TrialRun* trial = find(point, workload);
      if (trial != nullptr && trial->was_cut_short() && seen.emplace(point, workload).second) {
        lacking.emplace_back(point, workload);
      }
    }
  }
  if (need == Need::kVerdict && takes_shortcuts_) return find_verdicts(points, workloads);
  make(lacking, Need::kFigures);
}

std::vector<std::size_t> TrialCache::workloads_passed(const Point& point, std::size_t workloads) {
  std::vector<Key> unknown;
  for (std::size_t workload = 0; workload < workloads; ++workload) {
    if (put_off_.contains({point, workload})) unknown.emplace_back(point, workload);
  }
  make(unknown, Need::kVerdict);
  std::vector<std::size_t> passed;
  for (std::size_t workload = 0; workload < workloads; ++workload) {
    if (const TrialRun* trial = find(point, workload); trial != nullptr && trial->passed()) passed.push_back(workload);
  }
  return passed;
}

const TrialRun* TrialCache::find(const Point& point, std::size_t workload) const {
  const auto found = trials_[workload].find(point);
  return found == trials_[workload].end() ? nullptr : &found->second;
}

void TrialCache::charge(const Point& point, std::size_t workload) {
  if (is_exhausted() || !trials_[workload].try_emplace(point, TrialRun{.misses = {1}}).second) return;
  put_off_[{point, workload}] = ++spent_;
}

/// In rounds that keep every thread busy, for each point until it fails.
void TrialCache::find_verdicts(const std::vector<Point>& points, const std::vector<std::size_t>& workloads) {
  const std::set<Point> distinct{points.begin(), points.end()};
  for (std::vector<Key> round; true; round.clear()) {
    for (const Point& point : distinct) {
      const auto is_put_off = [&](std::size_t workload) { return put_off_.contains({point, workload}); };
      const auto has_failed = [&](std::size_t workload) {
        const TrialRun* trial = find(point, workload);
        return trial == nullptr || (!is_put_off(workload) && !trial->passed());
      };
      if (std::ranges::any_of(workloads, has_failed)) continue;
      const std::size_t most = round.size() + runner_.width();
      for (const std::size_t workload : workloads) {
        if (is_put_off(workload) && round.size() < most) round.emplace_back(point, workload);
      }
    }
    if (round.empty()) return;
    make(round, Need::kVerdict);
  }
}

void TrialCache::make(const std::vector<Key>& keys, Need need) {
  make_baselines(keys);
  const auto is_todays = [&](const Key& key) { return takes_shortcuts_ && space_.changes(key.first).empty(); };
  std::vector<Assignments> changes;
  for (const Key& key : keys) {
    if (is_todays(key)) continue;
    Assignments& change = changes.emplace_back(space_.changes(key.first));
    change.insert(workloads_[key.second].begin(), workloads_[key.second].end());
    if (need == Need::kVerdict) change[kVerdictKey] = "";
  }
  std::vector<TrialRun> trials = runner_.run(changes, listener_);
  auto next = trials.begin();
  for (const Key& key : keys) store(key, is_todays(key) ? TrialRun{today_[key.second]} : std::move(*next++));
}

void TrialCache::make_baselines(const std::vector<Key>& keys) {
  std::vector<std::size_t> workloads;
  std::vector<Assignments> changes;
  for (const Key& key : keys) {
    if (!today_.try_emplace(key.second).second) continue;
    workloads.push_back(key.second);
    changes.push_back(workloads_[key.second]);
  }
  std::vector<TrialRun> baselines = runner_.run(changes);
  for (std::size_t place = 0; place < workloads.size(); ++place) today_[workloads[place]] = std::move(baselines[place]);
}

void TrialCache::store(const Key& key, TrialRun trial) {
  if (!trial.was_cut_short()) {
    for (const Harm& harm : protection_.harms(today_[key.second], trial)) {
      trial.figures.push_back(harm.size);
      trial.misses.push_back(harm.is_allowed ? 0 : harm.size);
    }
  }
  if (const auto number = put_off_.extract(key); number && first_pass_ == 0 && trial.passed()) {
    first_pass_ = number.mapped();
  }
  trials_[key.second][key.first] = {
      .refusal = std::move(trial.refusal), .figures = std::move(trial.figures), .misses = std::move(trial.misses)};
}

}  // namespace fairway
