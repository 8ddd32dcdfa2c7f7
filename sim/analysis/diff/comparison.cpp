#include "sim/analysis/diff/comparison.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "sim/analysis/diff/significance.h"

namespace fairway {
namespace {

bool has_endless(std::span<const double> values) { return std::ranges::count(values, kEndless) > 0; }

double typical(std::span<const double> values, bool by_median) {
  std::vector<double> known;
  std::ranges::copy_if(values, std::back_inserter(known), [](double value) { return !std::isnan(value); });
  if (known.empty()) return NAN;
  std::ranges::sort(known);
  if (by_median) return known[known.size() / 2];
  if (known.back() >= kEndless) return kEndless;
  return std::accumulate(known.begin(), known.end(), 0.0) / static_cast<double>(known.size());
}

Effect effect_of(const Measure& measure, bool is_rise) {
  if (!measure.info->is_cost()) return Effect::kChanged;
  return is_rise ? Effect::kWorse : Effect::kBetter;
}

/// Figures that are tested together. The gated ones, the queues' and the apps' each get an equal part of the
/// false-alarm level, so that a multitude of apps cannot drown the few figures that matter most.
struct Family {
  NoiseTest test;
  std::vector<Change*> members;
};

}  // namespace

bool Comparison::passed() const {
  return std::ranges::all_of(gates, [](const GateResult& gate) { return gate.broken.empty(); });
}

std::vector<const SubjectChange*> Comparison::most_changed(SubjectKind kind) const {
  std::vector<std::pair<double, const SubjectChange*>> ranked;
  for (const SubjectChange& subject : subjects) {
    if (subject.kind == kind && subject.effect() > Effect::kNoise) ranked.emplace_back(-subject.size(), &subject);
  }
  std::ranges::sort(ranked);
  std::vector<const SubjectChange*> changed;
  changed.reserve(ranked.size());
  for (const auto& entry : ranked) changed.push_back(entry.second);
  return changed;
}

std::vector<SettingChange> compare_settings(const RunSettings& before, const RunSettings& after) {
  std::map<std::string, SettingChange> all;
  for (const auto& [key, value] : before) all[key] = {key, value};
  for (const auto& [key, value] : after) all.try_emplace(key, SettingChange{key}).first->second.after = value;
  std::vector<SettingChange> changes;
  for (const bool follows : {false, true}) {
    for (const auto& [key, change] : all) {
      if (change.before != change.after && (key.find(" of ") != std::string::npos) == follows)
        changes.push_back(change);
    }
  }
  return changes;
}

void PairedRuns::leave_out(SubjectKind kind, const std::string& key) {
  const std::vector<Measure>& measures = measures_.of(kind);
  left_out_.emplace(kind, std::ranges::find(measures, key, &Measure::key) - measures.begin());
}

void PairedRuns::add(std::size_t side, std::size_t run, const std::vector<SubjectFigures>& figures) {
  const std::lock_guard lock{mutex_};
  for (const SubjectFigures& subject : figures) {
    Row& row = rows_[{subject.kind, subject.name}];
    row.values.resize(subject.values.size() * 2 * runs_, NAN);
    for (std::size_t measure = 0; measure < subject.values.size(); ++measure) {
      if (left_out_.contains({subject.kind, measure})) continue;
      row.values[(measure * 2 + side) * runs_ + run] = std::min(subject.values[measure], kEndless);
    }
    if (run > 0) continue;
    row.outcomes[side] = subject.outcome;
    if (!subject.queue.empty() && (side == kAfter || row.queue.empty())) row.queue = subject.queue;
  }
}

std::span<const double> PairedRuns::series(const Row& row, std::size_t measure, std::size_t side) const {
  return std::span{row.values}.subspan((measure * 2 + side) * runs_, runs_);
}

std::vector<double> PairedRuns::differences(const Row& row, std::size_t measure) const {
  std::vector<double> differences(runs_);
  for (std::size_t run = 0; run < runs_; ++run) {
    const double before = series(row, measure, kBefore)[run];
    const double after = series(row, measure, kAfter)[run];
    if (!std::isnan(before) && !std::isnan(after)) differences[run] = after - before;
  }
  return differences;
}

Change PairedRuns::sum_up(const Row& row, std::size_t measure, const Measure& kind) const {
  const std::span<const double> before = series(row, measure, kBefore);
  const std::span<const double> after = series(row, measure, kAfter);
  const bool by_median = has_endless(before) && has_endless(after);
  Change change{kind, typical(before, by_median), typical(after, by_median)};
  for (const double difference : differences(row, measure)) {
    change.rises += difference > 0 ? 1 : 0;
    change.falls += difference < 0 ? 1 : 0;
  }
  if (change.rises + change.falls > 0) change.effect = effect_of(kind, change.rises > 0);
  if (std::isnan(change.before) != std::isnan(change.after)) {
    // A figure that one side has only now and then may be missing from the other by chance.
    const auto is_known = [](double value) { return !std::isnan(value); };
    const bool is_steady = std::ranges::all_of(std::isnan(change.before) ? after : before, is_known);
    change.effect = is_steady ? Effect::kChanged : Effect::kNoise;
  }
  return change;
}

void PairedRuns::rule_out_noise(Comparison& comparison) const {
  std::set<const Change*> gated;
  for (const GateResult& gate : comparison.gates) {
    for (const auto& [subject, measure] : gate.watched) gated.insert(&comparison.subjects[subject].changes[measure]);
  }
  std::vector<Family> families(gated.empty() ? 2 : 3, {NoiseTest{runs_}});
  auto subject = comparison.subjects.begin();
  for (const auto& [key, row] : rows_) {
    for (std::size_t measure = 0; measure < subject->changes.size(); ++measure) {
      Change& change = subject->changes[measure];
      if (change.rises + change.falls == 0) continue;
      Family& family = gated.contains(&change) ? families.back() : families[key.first >= SubjectKind::kUser ? 1 : 0];
      change.effect = effect_of(change.measure, family.test.add(differences(row, measure)));
      family.members.push_back(&change);
    }
    ++subject;
  }
  const double level = kFalseAlarmLevel / static_cast<double>(families.size());
  for (const Family& family : families) {
    const std::vector<double> p_values = family.test.adjusted_p_values();
    for (std::size_t index = 0; index < p_values.size(); ++index) {
      if (p_values[index] > level) family.members[index]->effect = Effect::kNoise;
    }
  }
}

Comparison PairedRuns::compare(const std::vector<Gate>& gates) const {
  Comparison comparison{.runs = static_cast<int>(runs_)};
  for (const auto& [key, row] : rows_) {
    SubjectChange subject{key.first, key.second, row.queue, row.outcomes[kBefore], row.outcomes[kAfter]};
    for (const Measure& measure : measures_.of(key.first)) {
      subject.changes.push_back(sum_up(row, subject.changes.size(), measure));
    }
    comparison.subjects.push_back(std::move(subject));
  }
  for (const Gate& gate : gates) comparison.gates.push_back({gate.text(), gate.watched(comparison.subjects)});
  if (runs_ > 1) rule_out_noise(comparison);

  for (std::size_t index = 0; index < gates.size(); ++index) {
    GateResult& result = comparison.gates[index];
    for (const Gate::Watched& watched : result.watched) {
      const Change& change = comparison.subjects[watched.subject].changes[watched.measure];
      // With too few runs nothing is clear of noise, and a gate that waited for that could never fail.
      const bool counts = change.is_real() || comparison.runs < kFewestTellingRuns;
      if (counts && gates[index].is_passed_by(change)) result.broken.push_back(watched);
    }
  }
  return comparison;
}

}  // namespace fairway
