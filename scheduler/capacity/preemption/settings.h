#pragma once

#include "scheduler/base/time.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/releases/release.h"

namespace fairway::capacity::preemption {

/// The monitor's properties, with Hadoop's defaults and its choice of `float` or `double`.
struct Settings {
  Millis interval_ms = 3000;
  Millis wait_ms = 15'000;
  float total_per_round = 0.1F;
  double dead_zone = 0.1;
  double natural_termination = 0.2;
  bool observes_only = false;
  bool conservative_between_queues = false;
  bool counts_reserved_as_pending = false;

  bool for_reservations = false;

  bool to_balance = false;
  Millis balance_wait_ms = 300'000;

  bool for_priority = false;
  Millis reservation_age_ms = 60'000;
  bool moves_reservations = false;

  bool within_queues = false;
  float least_used_capacity = 0.5F;
  float most_within_queue = 0.2F;
  bool user_limit_first = true;
  bool conservative_within_queue = true;
};

/// Throws `InputError` for a value that Hadoop could not read.
Settings read_settings(const Properties& properties, const Release& release = {});

}  // namespace fairway::capacity::preemption
