#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "scheduler/base/quantities.h"
#include "scheduler/config/settings/keys.h"
#include "sim/report/html/html_page.h"
#include "sim/report/run/run_json.h"
#include "sim/report/sweep/sweep_report.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

Json number_json(const SweepFigure& figure, double value) {
  const std::optional<double> number = figure.number(value);
  if (!number) return {};
  return *number == std::round(*number) ? Json(std::llround(*number)) : Json(*number);
}

Json row_json(const Sweep& sweep, const SweepRow& row, const std::vector<SweepFigure>& figures, bool with_runs) {
  Json json{{"values", Json::object()}, {"status", row.status()}, {"runs", row.trials.size()}, {"passes", row.passes}};
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) json["values"][sweep.axes[axis].key] = row.values[axis];
  if (!row.refusal.empty()) {
    json["refusal"] = row.refusal;
    return json;
  }
  for (std::size_t index = 0; index < figures.size(); ++index) {
    const SweepFigure& figure = figures[index];
    if (!row.has_figure(index)) continue;
    const auto [mean, low, high] = row.estimates[index];
    Json& entry = json["figures"][figure.name];
    entry = {
        {"mean", number_json(figure, mean)}, {"low", number_json(figure, low)}, {"high", number_json(figure, high)}};
    if (!with_runs) continue;
    for (const TrialRun& trial : row.trials) entry["by_seed"].push_back(number_json(figure, trial.figures[index]));
  }
  if (with_runs) {
    for (const TrialRun& trial : row.trials) json["seeds"].push_back(parse_whole(trial.change.at("seed")).value_or(0));
  }
  return json;
}

void write_document(std::ostream& out, const Scenario& scenario, const Sweep& sweep, bool with_runs) {
  constexpr std::array kUnitNames{"ms", "share", "count", "count", "number"};
  const std::vector<SweepFigure> figures = sweep_figures(scenario);
  Json head{{"format_version", kJsonFormatVersion}, {"scenario", scenario.file}, {"axes", Json::array()}};
  if (sweep.has_seeds) head.update({{"noise", name_of(sweep.noise)}, {"intervals", describe_intervals(sweep)}});
  for (const Axis& axis : sweep.axes) {
    head["axes"].push_back({{"key", axis.key}, {"title", short_key(axis.key)}, {"values", axis.values}});
  }
  for (const SweepFigure& figure : figures) {
    head["figures"].push_back({{"name", figure.name},
                               {"title", figure.title},
                               {"unit", kUnitNames[static_cast<std::size_t>(figure.measure.unit())]}});
  }
  std::string opening = json_text(head);
  opening.pop_back();
  out << opening << R"(,"rows":[)";
  for (const SweepRow& row : sweep.rows) {
    out << (&row == sweep.rows.data() ? "\n" : ",\n") << json_text(row_json(sweep, row, figures, with_runs));
  }
  out << "\n]}\n";
}

}  // namespace

void write_sweep_json(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  write_document(out, scenario, sweep, sweep.has_seeds);
}

void write_sweep_html(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  std::ostringstream data;
  write_document(data, scenario, sweep, false);
  write_html_page(out, "Sweep of " + scenario.file, data.view(), {"sweep.js"});
}

}  // namespace fairway
