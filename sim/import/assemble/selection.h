#pragma once

#include <memory>

#include "sim/import/findings.h"

namespace fairway {

/// The apps that go into the scenario, in order of submission, with times from `origin`.
struct Selection {
  std::shared_ptr<PackedWorkload> apps = std::make_shared<PackedWorkload>();
  std::vector<std::uint32_t> from_totals;  ///< Those whose containers are guesses.
  Millis origin = 0;                       ///< On a log's clock if there is a log, else as the files count.
  Millis end = kForever;                   ///< `--to`, from `origin`.
};

/// Merges the apps that several files know, puts all on one clock, and applies `--from`, `--to` and `--scale`.
Selection select_apps(Findings& findings);

}  // namespace fairway
