#pragma once

#include <functional>
#include <string>

#include "sim/analysis/experiment/workers.h"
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

  /// The leading rank calls `work`. The others serve it.
  /// The outputs appear only if it succeeds.
  ExitCode run(Console& console, const std::function<ExitCode(const Scenario&, Workers&, OutputSet&)>& work) const;

 private:
  std::string path_;
  ScenarioOptions options_;
  int jobs_ = 0;
};

}  // namespace fairway
