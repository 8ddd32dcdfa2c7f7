#include "sim/report/tune/tune_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "scheduler/config/settings/keys.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/text.h"
#include "sim/report/html/html_page.h"
#include "sim/report/render/table.h"
#include "sim/report/run/run_json.h"
#include "sim/report/run/verdict_text.h"
#include "sim/report/sweep/sweep_report.h"
#include "sim/report/tune/tune_sections.h"

namespace fairway {
namespace {

nlohmann::ordered_json payers_json(const std::vector<QueueHarm>& payers) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [queue, harm] : payers)
    list.push_back({{"queue", queue}, {"cost", harm.text}, {"allowed", harm.is_allowed}});
  return list;
}

nlohmann::ordered_json trade_json(const TuneReport& report) {
  const Tuning& tuning = report.tuning;
  if (tuning.trade.size() < 2) return {};
  nlohmann::ordered_json trade;
  for (const std::size_t target : tuning.traded) {
    const bool is_expected = target < tuning.before.size();
    const MeasureUnit unit = is_expected ? tuning.before[target].expectation.measure.unit() : MeasureUnit::kFraction;
    trade["targets"].push_back({{"title", target_title(report, target)},
                                {"unit", unit == MeasureUnit::kTime       ? "ms"
                                         : unit == MeasureUnit::kFraction ? "share"
                                                                          : "count"}});
  }
  for (const Compromise& config : tuning.trade) {
    auto got = nlohmann::ordered_json::array();
    for (const double figure : config.figures)
      got.push_back(figure < kEndless ? nlohmann::ordered_json(figure) : nullptr);
    trade["configs"].push_back(
        {{"set", config.changes}, {"got", got}, {"met", config.is_met}, {"payers", payers_json(config.payers)}});
  }
  return trade;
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
  out << printable(tuning_headline(report)) << '\n';
  for (const Section& section : tuning_sections(report)) write_text(out, section);
  if (!report.config.diff.empty()) {
    std::string diff;
    for (const char letter : report.config.diff)
      diff += letter == '\t' ? "    " : letter == '\r' ? "" : std::string{letter};
    out << '\n' << printable_lines(diff);
  }
  if (!report.written.empty()) {
    out << "\nWrote " << printable(report.written)
        << (report.config.source.empty() ? " anew, since the scenario has no XML file that can be edited.\n" : ".\n");
  }
}

void write_tuning_html(std::ostream& out, const TuneReport& report) {
  constexpr std::size_t kSectionBytes = 500'000;
  std::ostringstream html;
  for (const Section& section : tuning_sections(report)) write_html(html, section, kSectionBytes);
  const nlohmann::ordered_json data{
      {"headline", tuning_headline(report)}, {"html", html.str()}, {"trade", trade_json(report)}};
  write_html_page(out, "Tuning of " + report.scenario.file, json_text(data), {"tune.js"});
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
    if (sizing->tuned_nodes > 0)
      json["size"]["tuned"] = {{"nodes", sizing->tuned_nodes}, {"set", sizing->tuned_settings}};
  }
  if (report.sizing == nullptr || !report.settings().empty()) {
    if (tuning.meets_targets) json["runs_to_pass"] = tuning.runs_to_pass;
    json["changes"] = nlohmann::ordered_json::array();
    for (const auto& [key, value] : report.settings()) {
      auto& change =
          json["changes"].emplace_back(nlohmann::ordered_json{{"key", key}, {"from", nullptr}, {"to", value}});
      if (const auto today = value_today(report.scenario, key)) change["from"] = *today;
    }
    json["conflicts"] = nlohmann::ordered_json::array();
    for (std::vector<std::size_t> conflict : tuning.conflicts) {
      for (; !conflict.empty() && conflict.back() >= tuning.before.size(); conflict.pop_back()) {
        json["in_the_way"].push_back(tuning.protected_queues[conflict.back() - tuning.before.size()]);
      }
      json["conflicts"].push_back(conflict);
    }
    json["payers"] = payers_json(tuning.payers);
    if (tuning.trade.size() > 1) json["trade"] = trade_json(report);
    json["diff"] = report.config.diff;
  }
  json["targets"] = tuned_targets_json(report);
  json["jittered"] = {{"workloads", tuning.check.workloads},
                      {"passes_before", tuning.check.passes_before},
                      {"passes_after", tuning.check.passes_after},
                      {"harmful", tuning.check.harmful},
                      {"noise", name_of(report.options.noise)}};
  if (!report.scenario.replay_check.empty()) json["replay_check"] = report.scenario.replay_check;
  out << json_text(json) << '\n';
}

}  // namespace fairway
