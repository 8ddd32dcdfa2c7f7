#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/analysis/experiment/runner.h"
#include "sim/cli/command.h"
#include "sim/cli/options/output_set.h"
#include "sim/cli/options/scenario_options.h"

namespace fairway {

/// What `sweep` and `tune` share: one scenario, and the threads and ranks that run it.
class SweepInput {
 public:
  /// The options point into this object.
  void add_to(Usage& usage);
  [[nodiscard]] std::string donors() const { return options_.overrides().take_from; }
  [[nodiscard]] bool makes_full_reruns() const { return full_reruns_; }
  /// For `--measure`, whose measures follow the scenario's expectations.
  [[nodiscard]] std::vector<std::string>* further_measures() { return &measures_; }

  /// The leading rank calls `work`. The others serve it.
  /// The outputs appear only if it succeeds.
  ExitCode run(Console& console, const std::function<ExitCode(const Scenario&, Runner&, OutputSet&)>& work) const;

 private:
  [[nodiscard]] Scenario load(const Warn& warn) const;

  std::string path_;
  ScenarioOptions options_;
  std::vector<std::string> measures_;
  int jobs_ = 0;
  bool full_reruns_ = false;
};

}  // namespace fairway
