#include "sim/report/tune/tune_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "scheduler/config/settings/keys.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/text.h"
#include "sim/report/render/table.h"
#include "sim/report/run/run_json.h"
#include "sim/report/run/verdict_text.h"
#include "sim/report/sweep/sweep_report.h"

namespace fairway {
namespace {

std::optional<std::string> value_today(const Scenario& scenario, const std::string& key) {
  const Property* property = scenario.properties.find(key);
  return property == nullptr ? std::nullopt : std::optional{std::string{strip_blanks(property->value)}};
}

std::string tuning_headline(const Tuning& tuning) {
  const std::string runs = count_of(static_cast<std::int64_t>(tuning.runs), "run");
  if (!tuning.passed) return "No config met every target in " + runs + ". The closest:";
  if (tuning.changes.empty()) return "Today's config meets every target.";
  return fmt::format("Changing {} meets every target. A config first passed after {} of {}.",
                     count_of(std::ssize(tuning.changes), "setting"), tuning.runs_to_pass, runs);
}

std::string sizing_headline(const Sizing& sizing) {
  const std::string runs = count_of(static_cast<std::int64_t>(sizing.tuning.runs), "run");
  if (!sizing.tuning.passed) {
    return fmt::format("No number of {} nodes met every target in {}, with up to {} nodes. The closest is {}:",
                       sizing.group, runs, sizing.most_tried, sizing.nodes);
  }
  return fmt::format("The fewest {} nodes that meet every target: {}, against {} today. {}", sizing.group, sizing.nodes,
                     sizing.today,
                     sizing.is_proven ? "Every smaller number was run, and misses."
                                      : "The budget of " + runs + " did not cover every smaller number.");
}

void print_tuned_settings(std::ostream& out, const TuneReport& report) {
  Table table{{{"setting", Table::kNames}, {"today"}, {report.tuning.passed ? "tuned" : "closest"}}};
  for (const auto& [key, value] : report.tuning.changes) {
    table.add_row({short_key(key), value_today(report.scenario, key).value_or("unset"), value});
  }
  if (!table.empty()) write_text(out << '\n', table, "  ");
}

void print_tuned_targets(std::ostream& out, const TuneReport& report) {
  const Tuning& tuning = report.tuning;
  const JitterCheck& check = tuning.check;
  Table table{{{"target", Table::kNames},
               {"wanted", Table::kWords},
               {"today"},
               {"", Table::kWords},
               {tuning.passed ? "tuned" : "closest"},
               {"", Table::kWords},
               {check.workloads > 0 ? "jittered" : ""}}};
  for (std::size_t target = 0; target < tuning.before.size(); ++target) {
    const VerdictText before{tuning.before[target], report.scenario.types};
    const VerdictText after{tuning.after[target], report.scenario.types};
    table.add_row(
        {before.title, before.wanted, before.got, tuning.before[target].passed() ? "ok" : "MISS", after.got,
         tuning.after[target].passed() ? "ok" : "MISS",
         check.workloads > 0 ? fmt::format("{} of {}", check.passes_by_target[target], check.workloads) : ""});
  }
  write_text(out << '\n', table, "  ");
  if (check.workloads == 0) return;
  out << fmt::format("\nOf {} that the search never saw, it passes {}, and today's {}.\n",
                     count_of(static_cast<std::int64_t>(check.workloads), "jittered workload"), check.passes_after,
                     check.passes_before);
  if (check.passes_after < check.workloads) out << "It has little to spare: tighten the targets to get a margin.\n";
}

void print_conflicts(std::ostream& out, const TuneReport& report) {
  for (const std::vector<std::size_t>& conflict : report.tuning.conflicts) {
    out << (conflict.size() == 1 ? "\nThis target conflicts with the cluster, the locks or the bounds. No run met it:\n"
                                 : "\nThese targets conflict. Without any one of them the others can be met:\n");
    for (const std::size_t target : conflict) {
      const VerdictText text{report.tuning.best[target], report.scenario.types};
      out << printable(fmt::format("  {} {} (line {}{})", text.title, text.wanted,
                                   report.scenario.expectations[target].origin.line,
                                   conflict.size() == 1 ? "; at best " + text.got : ""))
          << '\n';
    }
  }
}

nlohmann::ordered_json tuned_targets_json(const TuneReport& report) {
  const Tuning& tuning = report.tuning;
  const std::vector<SweepFigure> figures = sweep_figures(report.scenario);
  auto targets = nlohmann::ordered_json::array();
  for (std::size_t index = 0; index < tuning.before.size(); ++index) {
    const VerdictText text{tuning.before[index], report.scenario.types};
    nlohmann::ordered_json target{{"title", text.title}, {"wanted", text.wanted}};
    for (const auto& [name, verdict] : {std::pair{"before", &tuning.before[index]}, {"after", &tuning.after[index]}}) {
      target[name] = {{"got", nullptr}, {"passed", verdict->passed()}};
      if (const auto got = figures[kTrialMeasures.size() + index].number(verdict->got)) target[name]["got"] = *got;
    }
    if (tuning.check.workloads > 0) target["jittered_passes"] = tuning.check.passes_by_target[index];
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace

void print_tuning(std::ostream& out, const TuneReport& report) {
  out << printable(report.sizing != nullptr ? sizing_headline(*report.sizing) : tuning_headline(report.tuning)) << '\n';
  if (report.sizing == nullptr) print_tuned_settings(out, report);
  print_tuned_targets(out, report);
  print_conflicts(out, report);
  if (!report.config.diff.empty()) {
    std::string diff;
    for (const char letter : report.config.diff)
      diff += letter == '\t' ? "    " : letter == '\r' ? "" : std::string{letter};
    out << '\n' << printable_lines(diff);
  }
  if (!report.written.empty()) {
    out << "\nWrote " << printable(report.written)
        << (report.config.source.empty() ? " anew, since the scenario has no XML file that can be edited.\n" : ".\n");
  } else if (report.tuning.passed && report.sizing == nullptr && !report.tuning.changes.empty()) {
    out << "\nAdd -o FILE to write this config.\n";
  }
}

void write_tuning_json(std::ostream& out, const TuneReport& report) {
  const Tuning& tuning = report.tuning;
  nlohmann::ordered_json json{{"format_version", kJsonFormatVersion},
                              {"scenario", report.scenario.file},
                              {"passed", tuning.passed},
                              {"runs", tuning.runs}};
  if (const Sizing* sizing = report.sizing) {
    json["size"] = {
        {"group", sizing->group}, {"today", sizing->today}, {"nodes", sizing->nodes}, {"proven", sizing->is_proven}};
  } else {
    if (tuning.passed) json["runs_to_pass"] = tuning.runs_to_pass;
    json["changes"] = nlohmann::ordered_json::array();
    for (const auto& [key, value] : tuning.changes) {
      auto& change =
          json["changes"].emplace_back(nlohmann::ordered_json{{"key", key}, {"from", nullptr}, {"to", value}});
      if (const auto today = value_today(report.scenario, key)) change["from"] = *today;
    }
    json["conflicts"] = tuning.conflicts;
    json["diff"] = report.config.diff;
  }
  json["targets"] = tuned_targets_json(report);
  json["jittered"] = {{"workloads", tuning.check.workloads},
                      {"passes_before", tuning.check.passes_before},
                      {"passes_after", tuning.check.passes_after}};
  out << json_text(json) << '\n';
}

}  // namespace fairway
