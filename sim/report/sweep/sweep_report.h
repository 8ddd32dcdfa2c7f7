#pragma once

#include <iosfwd>

#include "sim/analysis/sweep/sweep.h"

namespace fairway {

// Each has a row for each config.
void print_sweep(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_csv(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_json(std::ostream& out, const Scenario& scenario, const Sweep& sweep);
void write_sweep_html(std::ostream& out, const Scenario& scenario, const Sweep& sweep);

/// One of `TrialRun::figures`, as reports show it.
struct SweepFigure {
  std::string name;  ///< For machines.
  std::string title;
  TrialMeasure::Unit unit;
  double scale = 1;  ///< What a value is divided by.

  /// Rounded, for people.
  [[nodiscard]] std::string describe(double value) const;
  /// Nothing for a time without end.
  [[nodiscard]] std::optional<double> number(double value) const;
};
std::vector<SweepFigure> sweep_figures(const Scenario& scenario);

}  // namespace fairway
