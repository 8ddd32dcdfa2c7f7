#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/causes/app_waits.h"

namespace fairway {

/// Another app that a fix leaves worse off. A wait without end is `kForever`.
struct Payer {
  std::string app;
  std::string queue;
  Millis waited_before_ms = 0;
  Millis waited_ms = 0;
  std::int64_t more_preemptions = 0;
  bool is_refused = false;
};

/// A change that a rerun has shown to help.
struct Fix {
  Setting setting;
  AppWaits waits;             ///< Of the app, in the rerun.
  std::vector<Payer> payers;  ///< The few that lose most.
  std::int64_t payer_count = 0;
};

struct Inquest {
  std::string app;
  std::string user;
  AppWaits waits;
  std::vector<Fix> fixes;  ///< Best first.
  std::size_t reruns = 0;
};

struct InquestOptions {
  bool tries_fixes = true;
  bool every_heartbeat = false;
  int jobs = 0;
  Warn warn = [](const Diagnostic&) {};  ///< Hears the first run only.
  /// Called after each rerun, by one thread at a time.
  std::function<void(std::size_t done, std::size_t planned)> progress;
};

/// Why the app with this index waited, and what would help. Throws `InputError` for a config that cannot start.
Inquest hold_inquest(const Scenario& scenario, std::uint32_t app, const InquestOptions& options = {});

}  // namespace fairway
