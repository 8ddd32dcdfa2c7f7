#pragma once

#include <iosfwd>

#include "sim/analysis/sweep/sweep.h"
#include "sim/report/render/table.h"

namespace fairway {

// Each has a row for each config.
Table sweep_table(const Scenario& scenario, const Sweep& sweep);
/// Which noise the intervals cover. Empty without seeds.
std::string describe_intervals(const Sweep& sweep);
void print_sweep(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_csv(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_json(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_html(std::ostream& out, const Scenario& scenario, const Sweep& sweep);

/// One of `TrialRun::figures`, as reports show it.
struct SweepFigure {
  std::string name;  ///< For machines.
  std::string title;
  Measure measure;

  /// Rounded, for people.
  [[nodiscard]] std::string describe(double value) const;
  /// Nothing for a time without end.
  [[nodiscard]] std::optional<double> number(double value) const;
};
std::vector<SweepFigure> sweep_figures(const Scenario& scenario);

}  // namespace fairway
