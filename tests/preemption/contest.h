#pragma once

#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {

/// A scenario with preemption on. Unless a test says otherwise, `hog` fills 20 GiB from queue a, with a task a second,
/// and at 40 s `late` asks queue b for its half. Rounds fall on multiples of 3 s.
struct Contest {
  std::string nodes = "[{memory: 20Gi, vcores: 20}]";
  std::string queues = "a: {capacity: 50, user-limit-factor: 2}, b: {capacity: 50, user-limit-factor: 2}";
  std::string apps =
      "{name: hog, queue: a, am: none, stages: [{count: 20, duration: 1h}]}, "
      "{name: late, queue: b, submit: 40, am: none, stages: [{count: 10, duration: 1h}]}";
  std::string events;
  std::string properties;

  /// `name` follows `yarn.resourcemanager.monitor.capacity.preemption.`
  Contest& with(const std::string& name, const std::string& value);
  /// `name` follows `yarn.scheduler.capacity.`
  Contest& with_scheduler(const std::string& name, const std::string& value);
  /// Lets one round choose all that is owed.
  Contest& at_full_speed();

  /// For ten minutes.
  [[nodiscard]] std::string yaml() const;
  [[nodiscard]] Run run() const { return run_checked(yaml()); }
};

/// When containers were preempted, in order.
Times kills_of(const Run& run);

inline constexpr Millis kEndOfContest = 599'000;

}  // namespace fairway::testing
