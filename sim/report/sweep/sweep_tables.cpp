#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "scheduler/config/settings/config_view.h"
#include "sim/io/text/figures.h"
#include "sim/report/render/csv.h"
#include "sim/report/render/text_table.h"
#include "sim/report/run/verdict_text.h"
#include "sim/report/sweep/sweep_report.h"

namespace fairway {
namespace {

using TrialUnit = TrialMeasure::Unit;

SweepFigure figure_of(const Expectation& expectation, std::size_t number, const ResourceTypes& types) {
  using Measure = Expectation::Measure;
  SweepFigure figure{fmt::format("expect_{}", number), VerdictText{{expectation}, types}.title, TrialUnit::kCount};
  if (expectation.measure <= Measure::kEnd) {
    figure.unit = TrialUnit::kTime;
  } else if (expectation.measure <= Measure::kUtilisation) {
    figure.unit = TrialUnit::kShare;
  } else if (expectation.measure == Measure::kUsage) {
    figure.scale = static_cast<double>(types.scale(expectation.resource.value_or(kMemory)));
  }
  return figure;
}

std::string describe(const SweepFigure& figure, const Estimate& estimate) {
  const double margin = estimate.high - estimate.mean;
  return figure.describe(estimate.mean) + (margin > 0 ? " ±" + figure.describe(margin) : "");
}

std::string verdict_of(const SweepRow& row) {
  if (row.trials.size() > 1) return fmt::format("{} of {}", row.passes, row.trials.size());
  return row.passes > 0 ? "yes" : "no";
}

/// A terminal is narrow, so expectations, where there are any, take the place of most figures of the cluster.
std::vector<std::size_t> figures_to_print(std::size_t figures) {
  constexpr std::size_t kMostExpectations = 4;
  std::vector<std::size_t> shown;
  const std::size_t expectations = figures - kTrialMeasures.size();
  const bool shows_expectations = expectations > 0 && expectations <= kMostExpectations;
  for (std::size_t index = 0; index < (shows_expectations ? figures : kTrialMeasures.size()); ++index) {
    if (!shows_expectations || index >= kTrialMeasures.size() || kTrialMeasures[index].unit == TrialUnit::kShare) {
      shown.push_back(index);
    }
  }
  return shown;
}

}  // namespace

std::string SweepFigure::describe(double value) const {
  if (unit == TrialUnit::kTime) return describe_time(number(value) ? std::llround(value) : kForever);
  return unit == TrialUnit::kShare ? describe_percent(value) : spell_number(std::round(value / scale * 10) / 10);
}

std::optional<double> SweepFigure::number(double value) const {
  if (value >= static_cast<double>(kForever)) return {};
  return unit == TrialUnit::kTime ? std::round(value) : std::round(value / scale * 1e6) / 1e6;
}

std::vector<SweepFigure> sweep_figures(const Scenario& scenario) {
  std::vector<SweepFigure> figures;
  figures.reserve(kTrialMeasures.size() + scenario.expectations.size());
  for (const auto& [name, title, unit] : kTrialMeasures)
    figures.push_back({std::string{name}, std::string{title}, unit});
  for (std::size_t index = 0; index < scenario.expectations.size(); ++index) {
    figures.push_back(figure_of(scenario.expectations[index], index + 1, scenario.types));
  }
  return figures;
}

void print_sweep(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  const std::vector<SweepFigure> figures = sweep_figures(scenario);
  const std::vector<std::size_t> shown = figures_to_print(figures.size());
  const bool has_targets = !scenario.expectations.empty();
  std::vector<TextTable::Column> columns;
  columns.reserve(sweep.axes.size() + shown.size() + 1);
  for (const Axis& axis : sweep.axes) columns.push_back({short_key(axis.key), TextTable::Align::kLeft});
  for (const std::size_t index : shown) columns.push_back({figures[index].title});
  columns.push_back({has_targets ? "passes" : "", TextTable::Align::kLeft});

  TextTable table{columns};
  std::int64_t runs = 0;
  std::int64_t passing = 0;
  std::int64_t refused = 0;
  for (const SweepRow& row : sweep.rows) {
    std::vector<std::string> cells = row.values;
    for (const std::size_t index : shown) {
      cells.push_back(row.refusal.empty() ? describe(figures[index], row.estimates[index]) : "");
    }
    cells.push_back(!row.refusal.empty() ? "refused: " + row.refusal : has_targets ? verdict_of(row) : "");
    table.add_row(std::move(cells));
    runs += std::ssize(row.trials);
    passing += row.passes == row.trials.size() ? 1 : 0;
    refused += row.refusal.empty() ? 0 : 1;
  }
  table.print(out);
  out << '\n' << count_of(std::ssize(sweep.rows), "config") << " in " << count_of(runs, "run");
  if (has_targets) out << "; every expectation holds in " << describe_count(passing);
  if (refused > 0) out << "; Hadoop would refuse " << describe_count(refused);
  out << (sweep.has_seeds ? ". Figures are means over seeds, ± their 95% interval.\n" : ".\n");
}

void write_sweep_csv(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  const std::vector<SweepFigure> figures = sweep_figures(scenario);
  std::string header;
  for (const Axis& axis : sweep.axes) header += csv_cell(axis.key) + ",";
  header += "status,runs,passes";
  for (const SweepFigure& figure : figures) header += fmt::format(",{0},{0}_low,{0}_high", figure.name);
  CsvWriter csv{out, header + ",refusal"};
  for (const SweepRow& row : sweep.rows) {
    for (const std::string& value : row.values) parse_number(value) ? csv.verbatim(value) : csv.text(value);
    csv.text(row.status()).number(std::ssize(row.trials)).number(row.passes);
    for (std::size_t index = 0; index < figures.size(); ++index) {
      const Estimate estimate = row.refusal.empty() ? row.estimates[index] : Estimate{};
      for (const double value : {estimate.mean, estimate.low, estimate.high}) {
        const std::optional<double> number = figures[index].number(value);
        csv.verbatim(!row.refusal.empty() ? "" : number ? spell_number(*number) : "inf");
      }
    }
    csv.text(row.refusal).end_row();
  }
}

}  // namespace fairway
