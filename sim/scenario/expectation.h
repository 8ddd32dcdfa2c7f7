#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/time.h"

namespace fairway {

/// One measure of one subject, and the values that pass. An `expect:` entry with several measures gives several.
struct Expectation {
  enum class Subject { kCluster, kQueue, kUser, kApp };
  enum class Measure {
    // In milliseconds; `forever` is `kForever`.
    kWait,
    kAdmission,
    kPending,
    kEnd,  ///< When the subject's last app ended.
    // From 0 to 1.
    kShare,        ///< Dominant share of the cluster: the mean over the run, or the value at `at`.
    kUtilisation,  ///< The same, of `resource`, or without one of the most used.
    // Others.
    kUsage,        ///< Of `resource` at `at`, or without `at` its peak, in the units of `Resources`.
    kPreemptions,  ///< Containers lost to preemption.
    kOutcome,      ///< Every app of the subject has `outcome`.
    kAppCount,     ///< How many apps have `outcome`.
  };
  /// How waits, admissions and pending times are summed up over the subject's apps.
  enum class Statistic { kMax, kMean, kP50, kP95 };

  Subject subject = Subject::kCluster;
  std::string name;  ///< The queue (a full path or a short name), user or app, as written.

  Measure measure = Measure::kWait;
  Statistic statistic = Statistic::kMax;
  std::optional<std::size_t> resource;
  std::optional<Millis> at;
  std::string outcome;  ///< As the apps table spells it.
  std::string key;      ///< The measure as written, for messages: "wait-p95", "usage.memory".

  /// Inclusive. `equals`, or a bare value, sets both.
  std::optional<double> min;
  std::optional<double> max;

  Origin origin;
};

}  // namespace fairway
