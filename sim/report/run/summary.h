#pragma once

#include <iosfwd>
#include <vector>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/report/render/section.h"
#include "sim/report/run/headline.h"

namespace fairway {

/// What happened in a run, in words. The terminal and the page both show all of it.
struct RunSummary {
  std::vector<Statement> headline;
  /// The queues, the critical path and the apps that did not finish. Flags add to these.
  std::vector<Section> sections;
  Section expectations;

  RunSummary(const Scenario& scenario, const Evaluation& evaluation);
};

/// A finished run, with all that was said of it.
struct RunAccount {
  const Scenario& scenario;
  const Evaluation& evaluation;
  const RunSummary& summary;
  const std::vector<Diagnostic>& warnings;
  std::string changes;  ///< The flags that changed the scenario.
};

void write_text(std::ostream& out, const RunSummary& summary);

}  // namespace fairway
