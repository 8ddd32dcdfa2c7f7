#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "sim/analysis/diff/run_figures.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {

struct DiffSide {
  std::string label;
  std::variant<Scenario, SavedRun> source;

  [[nodiscard]] const Scenario* scenario() const { return std::get_if<Scenario>(&source); }
  [[nodiscard]] const SavedRun* saved() const { return std::get_if<SavedRun>(&source); }
};

/// Before and after, from two files or one. `change` is made to the side after. Throws `InputError`.
std::array<DiffSide, 2> read_diff_sides(const std::vector<std::string>& files, const ScenarioChange& change,
                                        const MeasureLists& measures, const Warn& warn);

}  // namespace fairway
