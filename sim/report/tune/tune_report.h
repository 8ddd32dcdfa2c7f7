#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/tune/sizing.h"
#include "sim/report/export/config_rewriter.h"

namespace fairway {

struct TuneReport {
  const Scenario& scenario;
  const TuneOptions& options;
  const Tuning& tuning;
  const Sizing* sizing = nullptr;  ///< With `--size`.
  TunedConfig config;
  std::string written;  ///< Where the config went, if anywhere.

  /// The changes without the number of nodes.
  [[nodiscard]] Assignments settings() const;
};

void print_tuning(std::ostream& out, const TuneReport& report);
void write_tuning_html(std::ostream& out, const TuneReport& report);
void write_tuning_json(std::ostream& out, const TuneReport& report);

}  // namespace fairway
