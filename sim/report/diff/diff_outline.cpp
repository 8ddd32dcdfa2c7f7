#include "sim/report/diff/diff_outline.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/analysis/diff/significance.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

constexpr std::size_t kBreachesShown = 10;

/// The others are shown only when none of these tells of the change.
constexpr std::string_view kHeadlinesOfGroup[] = {"wait-p50", "wait-p95",    "pending-mean", "run-time-mean",
                                                  "end",      "preemptions", "unfinished",   "deadlines-missed"};
constexpr std::string_view kHeadlinesOfApp[] = {"wait", "end"};

bool is_headline(SubjectKind kind, const Measure& measure) {
  const std::string key = measure.key();
  return (kind == SubjectKind::kApp ? std::ranges::count(kHeadlinesOfApp, key)
                                    : std::ranges::count(kHeadlinesOfGroup, key)) > 0;
}

std::string describe_move(const Change& change) {
  const double move = change.after - change.before;
  if (std::isnan(move) || move == 0 || std::max(change.before, change.after) >= kEndless) return "";
  const std::string sign = move > 0 ? "+" : "-";
  std::string text = sign + change.measure.describe(std::abs(move));
  if (change.measure.unit() == MeasureUnit::kFraction || change.before == 0) return text;
  const double ratio = change.after / change.before;
  if (ratio >= 10) return fmt::format("{} (x{})", text, describe_count(std::llround(ratio)));
  return fmt::format("{} ({}{})", text, sign, describe_percent(std::abs(ratio - 1)));
}

std::string describe_effect(const Change& change, int runs) {
  std::string name{name_of(change.effect)};
  if (runs == 1 || !change.is_real() || change.rises + change.falls == 0) return name;
  const int agreeing = change.effect == Effect::kChanged ? std::max(change.rises, change.falls)
                       : change.effect == Effect::kWorse ? change.rises
                                                         : change.falls;
  return fmt::format("{} in {} of {} runs", name, agreeing, runs);
}

Table::Row row_of(Table::Row cells, const Change& change, Table::Cell effect) {
  cells.insert(cells.end(), {change.measure.key(),
                             {change.measure.describe(change.before), change.before},
                             {change.measure.describe(change.after), change.after},
                             {describe_move(change), change.after - change.before},
                             std::move(effect)});
  return cells;
}

DiffOutline::Part figure_table(std::string title, const std::vector<std::string>& subjects) {
  Table table{.grouping_columns = subjects.size()};
  for (const std::string& subject : subjects) table.columns.push_back({subject, Table::kNames});
  table.columns.insert(table.columns.end(),
                       {{"measure", Table::kNames}, {"before"}, {"after"}, {"change"}, {"effect", Table::kWords}});
  return {std::move(title), std::move(table)};
}

Table::Tone tone_of(Effect effect) {
  return effect == Effect::kWorse ? Table::kBad : effect == Effect::kBetter ? Table::kGood : Table::kPlain;
}

std::string omission(std::size_t all, std::size_t shown) {
  if (all <= shown) return "";
  return fmt::format("and {} more, which --json lists", describe_count(static_cast<std::int64_t>(all - shown)));
}

DiffOutline::Part settings_table(const Comparison& comparison, std::size_t limit) {
  DiffOutline::Part part{"Settings",
                         {{{"setting", Table::kNames}, {"before", Table::kNames}, {"after", Table::kNames}}}};
  if (!comparison.settings) {
    part.note = "The saved run does not list its settings.";
    return part;
  }
  if (comparison.settings->empty()) part.note = "No setting differs.";
  for (const auto& [key, before, after] : *comparison.settings) {
    if (part.table.rows.size() == limit) break;
    part.table.add_row({shortened(key), shortened(before.value_or("(unset)")), shortened(after.value_or("(unset)"))});
  }
  part.omitted = omission(comparison.settings->size(), limit);
  return part;
}

/// Its real headline changes, and for each effect that those leave untold, one other change.
std::vector<const Change*> telling_changes(const SubjectChange& subject) {
  std::vector<const Change*> shown;
  for (const Change& change : subject.changes) {
    if (change.is_real() && is_headline(subject.kind, change.measure)) shown.push_back(&change);
  }
  for (const Change& change : subject.changes) {
    const bool is_told = change.effect == Effect::kChanged
                             ? !shown.empty()
                             : std::ranges::count(shown, change.effect, &Change::effect) > 0;
    if (change.is_real() && !is_told) shown.push_back(&change);
  }
  return shown;
}

void add_rows(const SubjectChange& subject, int runs, Table& table) {
  Table::Row names{shortened(subject.name)};
  if (subject.kind == SubjectKind::kApp) names.emplace_back(shortened(subject.queue));
  for (const Change* change : telling_changes(subject)) {
    std::string effect = describe_effect(*change, runs);
    if (subject.outcome_before != subject.outcome_after && change->measure.key() == "end" && runs == 1) {
      const auto or_absent = [](const std::string& outcome) { return outcome.empty() ? "absent" : outcome; };
      effect += fmt::format(": was {}, is {}", or_absent(subject.outcome_before), or_absent(subject.outcome_after));
    }
    table.add_row(row_of(names, *change, {effect, tone_of(change->effect)}));
  }
}

std::vector<const SubjectChange*> changed_queues(const Comparison& comparison) {
  std::vector<const SubjectChange*> queues = comparison.most_changed(SubjectKind::kQueue);
  std::erase_if(queues, [](const SubjectChange* queue) { return queue->name == "root"; });
  return queues;
}

DiffOutline::Part queues_table(const Comparison& comparison, const DiffOutline::Limits& limits) {
  DiffOutline::Part part = figure_table("By queue", {"queue"});
  std::vector<const SubjectChange*> queues = changed_queues(comparison);
  part.omitted = omission(queues.size(), limits.queues);
  queues.resize(std::min(queues.size(), limits.queues));
  for (const SubjectChange* cluster : comparison.most_changed(SubjectKind::kCluster)) queues.push_back(cluster);
  std::ranges::sort(queues);
  for (const SubjectChange* queue : queues) add_rows(*queue, comparison.runs, part.table);
  return part;
}

/// Gainers cannot crowd out losers, nor the reverse.
DiffOutline::Part apps_table(const Comparison& comparison, const DiffOutline::Limits& limits) {
  DiffOutline::Part part = figure_table("By app, largest change first", {"app", "queue"});
  const std::vector<const SubjectChange*> apps = comparison.most_changed(SubjectKind::kApp);
  std::array<std::size_t, 2> shown{};
  for (const SubjectChange* app : apps) {
    std::size_t& of_its_kind = shown[app->effect() == Effect::kBetter ? 0 : 1];
    if (of_its_kind == limits.apps / 2) continue;
    ++of_its_kind;
    add_rows(*app, comparison.runs, part.table);
  }
  part.omitted = omission(apps.size(), shown[0] + shown[1]);
  return part;
}

DiffOutline::Part gates_table(const Comparison& comparison) {
  DiffOutline::Part part = figure_table("Gates", {"rule", "of"});
  for (const GateResult& gate : comparison.gates) {
    const auto add = [&](const Gate::Watched& watched, const Table::Cell& verdict) {
      const SubjectChange& subject = comparison.subjects[watched.subject];
      const Change& change = subject.changes[watched.measure];
      const bool is_noise = gate.broken.empty() && change.effect == Effect::kNoise;
      part.table.add_row(
          row_of({shortened(gate.rule), shortened(subject.name)}, change,
                 is_noise && comparison.runs >= kFewestTellingRuns ? Table::Cell{"ok: noise", Table::kGood} : verdict));
    };
    for (const Gate::Watched& watched : std::span{gate.broken}.first(std::min(gate.broken.size(), kBreachesShown))) {
      add(watched, {"FAILED", Table::kBad});
    }
    if (gate.broken.size() > kBreachesShown) part.omitted = "and more that failed, which --json lists";
    if (!gate.broken.empty()) continue;
    if (gate.watched.size() == 1) {
      add(gate.watched.front(), {"ok", Table::kGood});
    } else {
      const std::string all = "all " + describe_count(static_cast<std::int64_t>(gate.watched.size()));
      part.table.add_row({shortened(gate.rule), all, "", "", "", "", {"ok", Table::kGood}});
    }
  }
  return part;
}

DiffOutline::Part releases_table(const Comparison& comparison) {
  DiffOutline::Part part{"Differences between the releases that matter here",
                         {{{"difference", Table::kNames}, {"up to"}, {"what those releases do", Table::kWords}}}};
  for (const DifferenceInfo& each : comparison.release_differences) {
    part.table.add_row({std::string{each.name}, fmt::format("3.{}", each.last_minor), std::string{each.meaning}});
  }
  return part;
}

std::string tally(std::string_view subjects, const std::vector<const SubjectChange*>& changed) {
  const auto count = [&](Effect effect) {
    return describe_count(std::ranges::count(changed, effect, &SubjectChange::effect));
  };
  return fmt::format("{}: {} better, {} worse, {} mixed.", subjects, count(Effect::kBetter), count(Effect::kWorse),
                     count(Effect::kChanged));
}

std::string summary_of(const Comparison& comparison) {
  Effect strongest = Effect::kSame;
  for (const SubjectChange& subject : comparison.subjects) strongest = std::max(strongest, subject.effect());
  std::string text = "No change.";
  if (strongest == Effect::kNoise) text = "No change stands clear of the noise.";
  if (strongest > Effect::kNoise) {
    text =
        tally("Queues", changed_queues(comparison)) + " " + tally("Apps", comparison.most_changed(SubjectKind::kApp));
  }
  if (comparison.gates.empty()) return text;
  const auto failed =
      std::ranges::count_if(comparison.gates, [](const GateResult& gate) { return !gate.broken.empty(); });
  return fmt::format("{} Gates: {} of {} failed.", text, failed, comparison.gates.size());
}

std::string method_of(const Comparison& comparison) {
  if (comparison.runs == 1) return "One run of each, so a difference may be chance: --runs 20 tells which are.";
  const std::string text = fmt::format("{} runs of each, with {} (seed {}).", comparison.runs,
                                       describe_noise(comparison.noise, comparison.jitter), comparison.seed);
  if (comparison.runs < kFewestTellingRuns) {
    return fmt::format("{} It takes {} to tell a change from noise.", text, kFewestTellingRuns);
  }
  return fmt::format("{} At most {} of changes with no effect show any difference.", text,
                     describe_percent(kFalseAlarmLevel));
}

}  // namespace

DiffOutline::DiffOutline(const Comparison& comparison, const Limits& limits)
    : summary{summary_of(comparison)},
      method{method_of(comparison)},
      parts{settings_table(comparison, limits.settings), releases_table(comparison), queues_table(comparison, limits),
            apps_table(comparison, limits), gates_table(comparison)} {
  std::erase_if(parts, [](const DiffOutline::Part& part) { return part.table.empty() && part.note.empty(); });
}

}  // namespace fairway
