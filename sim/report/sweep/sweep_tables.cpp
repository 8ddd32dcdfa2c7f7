#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "scheduler/config/settings/config_view.h"
#include "sim/io/text/figures.h"
#include "sim/report/render/csv.h"
#include "sim/report/run/verdict_text.h"
#include "sim/report/sweep/sweep_report.h"

namespace fairway {
namespace {

/// Beside `kTrialMeasures`: what machines and people call each.
constexpr std::pair<const char*, const char*> kTrialFigureNames[] = {
    {"wait_mean_ms", "wait mean"},  {"wait_p95_ms", "wait p95"},  {"end_ms", "end"},
    {"utilisation", "utilisation"}, {"preemptions", "preempted"}, {"unfinished", "unfinished"}};

std::string describe(const SweepFigure& figure, const Estimate& estimate, Noise noise) {
  if (noise == Noise::kRedraw && estimate.low < estimate.high) {
    return fmt::format("{} ({} to {})", figure.describe(estimate.mean), figure.describe(estimate.low),
                       figure.describe(estimate.high));
  }
  const double margin = estimate.high - estimate.mean;
  return figure.describe(estimate.mean) + (margin > 0 ? " ±" + figure.describe(margin) : "");
}

std::string verdict_of(const SweepRow& row) {
  if (row.trials.size() > 1) return fmt::format("{} of {}", row.passes, row.trials.size());
  return row.passes > 0 ? "yes" : "no";
}

/// A terminal is narrow, so expectations, where there are any, take the place of most figures of the cluster.
std::vector<std::size_t> figures_to_print(const std::vector<Expectation>& expectations) {
  constexpr std::ptrdiff_t kMostTargets = 4;
  const bool shows_targets = std::ranges::count_if(expectations, &Expectation::can_fail) <= kMostTargets;
  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < expectations.size(); ++index) {
    if (shows_targets || !expectations[index].can_fail()) shown.push_back(kTrialMeasures.size() + index);
  }
  const bool shows_cluster = shown.empty();
  for (std::size_t index = kTrialMeasures.size(); index-- > 0;) {
    if (shows_cluster || kTrialMeasures[index] == std::string_view{"utilisation"}) shown.insert(shown.begin(), index);
  }
  return shown;
}

/// Many figures of a few configs read better downwards. The first axis gives the titles.
Table fitted_to_terminal(Table table) {
  constexpr std::size_t kMostColumns = 10;
  constexpr std::size_t kMostConfigsAcross = 5;
  if (table.columns.size() <= kMostColumns || table.rows.size() > kMostConfigsAcross) return table;
  Table turned{{{table.columns.front().title, Table::kNames}}};
  for (const Table::Row& config : table.rows) turned.columns.push_back({config.front().text});
  for (std::size_t column = 1; column < table.columns.size(); ++column) {
    Table::Row cells{table.columns[column].title};
    for (const Table::Row& config : table.rows) cells.push_back(config[column]);
    if (std::ranges::any_of(cells, [](const Table::Cell& cell) { return !cell.text.empty(); }))
      turned.add_row(std::move(cells));
  }
  return turned;
}

}  // namespace

std::string SweepFigure::describe(double value) const {
  const bool is_bare = measure.unit() == MeasureUnit::kCount || measure.unit() == MeasureUnit::kAmount;
  return is_bare ? spell_number(std::round(value * 10) / 10) : measure.describe(value);
}

std::optional<double> SweepFigure::number(double value) const {
  if (std::isnan(value) || value >= static_cast<double>(kForever)) return {};
  return measure.unit() == MeasureUnit::kTime ? std::round(value) : std::round(value * 1e6) / 1e6;
}

std::vector<SweepFigure> sweep_figures(const Scenario& scenario) {
  std::vector<SweepFigure> figures;
  figures.reserve(kTrialMeasures.size() + scenario.expectations.size());
  for (const auto& [name, title] : kTrialFigureNames) {
    figures.push_back({name, title, Measure::named(kTrialMeasures.at(figures.size()))});
  }
  for (const Expectation& expectation : scenario.expectations) {
    const std::size_t number = figures.size() - kTrialMeasures.size() + 1;
    figures.push_back({expectation.can_fail()
                           ? fmt::format("expect_{}", number)
                           : (expectation.name.empty() ? "cluster" : expectation.name) + "." + expectation.key,
                       VerdictText{{expectation}, scenario.types}.title, expectation.measure});
  }
  return figures;
}

Table sweep_table(const Scenario& scenario, const Sweep& sweep) {
  const std::vector<SweepFigure> figures = sweep_figures(scenario);
  const std::vector<std::size_t> shown = figures_to_print(scenario.expectations);
  const bool has_targets = std::ranges::any_of(scenario.expectations, &Expectation::can_fail);
  Table table;
  for (const Axis& axis : sweep.axes) table.columns.push_back({short_key(axis.key), Table::kNames});
  for (const std::size_t index : shown) table.columns.push_back({figures[index].title});
  table.columns.push_back({has_targets ? "passes" : "", Table::kWords});
  for (const SweepRow& row : sweep.rows) {
    Table::Row cells{row.values.begin(), row.values.end()};
    for (const std::size_t index : shown) {
      cells.push_back(row.has_figure(index) ? Table::Cell{describe(figures[index], row.estimates[index], sweep.noise),
                                                          row.estimates[index].mean}
                                            : "");
    }
    cells.emplace_back(!row.refusal.empty() ? "refused: " + row.refusal : has_targets ? verdict_of(row) : "");
    table.add_row(std::move(cells));
  }
  return table;
}

void print_sweep(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  write_text(out, fitted_to_terminal(sweep_table(scenario, sweep)));
  const bool has_targets = std::ranges::any_of(scenario.expectations, &Expectation::can_fail);
  std::int64_t runs = 0;
  std::int64_t passing = 0;
  std::int64_t refused = 0;
  for (const SweepRow& row : sweep.rows) {
    runs += std::ssize(row.trials);
    passing += row.passes == row.trials.size() ? 1 : 0;
    refused += row.refusal.empty() ? 0 : 1;
  }
  out << '\n' << count_of(std::ssize(sweep.rows), "config") << " in " << count_of(runs, "run");
  if (has_targets) out << "; every expectation holds in " << describe_count(passing);
  if (refused > 0) out << "; Hadoop would refuse " << describe_count(refused);
  out << (sweep.has_seeds ? ". " : ".") << describe_intervals(sweep) << '\n';
}

std::string describe_intervals(const Sweep& sweep) {
  if (!sweep.has_seeds) return "";
  if (sweep.noise == Noise::kRedraw)
    return "Figures are means over redrawn workloads, with the range that holds 95% of further periods like this one.";
  return fmt::format(
      "Figures are means over seeds, ± their 95% interval. The seeds vary only {}; --noise redraw covers another week.",
      sweep.noise == Noise::kJitter ? "arrivals" : "arrivals and sizes");
}

void write_sweep_csv(std::ostream& out, const Scenario& scenario, const Sweep& sweep) {
  const std::vector<SweepFigure> figures = sweep_figures(scenario);
  std::string header;
  for (const Axis& axis : sweep.axes) header += csv_cell(axis.key) + ",";
  header += "status,runs,passes";
  for (const SweepFigure& figure : figures)
    header += fmt::format(",{},{},{}", csv_cell(figure.name), csv_cell(figure.name + "_low"),
                          csv_cell(figure.name + "_high"));
  CsvWriter csv{out, header + ",refusal"};
  for (const SweepRow& row : sweep.rows) {
    for (const std::string& value : row.values) parse_number(value) ? csv.verbatim(value) : csv.text(value);
    csv.text(row.status()).number(std::ssize(row.trials)).number(row.passes);
    for (std::size_t index = 0; index < figures.size(); ++index) {
      const Estimate estimate = row.has_figure(index) ? row.estimates[index] : Estimate{};
      for (const double value : {estimate.mean, estimate.low, estimate.high}) {
        const std::optional<double> number = figures[index].number(value);
        csv.verbatim(!row.has_figure(index) ? "" : number ? spell_number(*number) : "inf");
      }
    }
    csv.text(row.refusal).end_row();
  }
}

}  // namespace fairway
