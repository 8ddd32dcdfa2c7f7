#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/tune/sizing.h"
#include "sim/report/tune/tune_config.h"

namespace fairway {

struct TuneReport {
  const Scenario& scenario;
  const Tuning& tuning;
  const Sizing* sizing = nullptr;  ///< With `--size`.
  TunedConfig config;
  std::string written;  ///< Where the config went, if anywhere.
};

void print_tuning(std::ostream& out, const TuneReport& report);
void write_tuning_json(std::ostream& out, const TuneReport& report);

}  // namespace fairway
