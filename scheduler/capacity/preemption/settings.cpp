#include "scheduler/capacity/preemption/settings.h"

#include <algorithm>
#include <string>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/releases/differences.h"

namespace fairway::capacity::preemption {
namespace {

/// Longer than any run, and short enough to be doubled and added to a time.
constexpr Millis kLongestSpan = kForever / 4;

Millis read_span(const PropertyReader& reader, std::string_view name, Millis otherwise) {
  return std::clamp(reader.int64(name, otherwise), -kLongestSpan, kLongestSpan);
}

void read_within_queues(const PropertyReader& reader, Settings& settings) {
  settings.within_queues = reader.boolean("enabled", settings.within_queues);
  settings.least_used_capacity = reader.float32("minimum-threshold", settings.least_used_capacity);
  settings.most_within_queue = reader.float32("max-allowable-limit", settings.most_within_queue);
  settings.conservative_within_queue = reader.boolean("conservative-drf", settings.conservative_within_queue);
  const std::string order = java::to_lower(reader.text("preemption-order-policy").value_or("userlimit_first"));
  settings.user_limit_first = order == "userlimit_first";
  if (!settings.user_limit_first && order != "priority_first") {
    reader.refuse("preemption-order-policy", "it must be userlimit_first or priority_first");
  }
}

void read_for_priority(const PropertyReader& reader, Settings& settings) {
  settings.for_priority = reader.boolean("enabled", settings.for_priority);
  if (!settings.for_priority) return;
  settings.reservation_age_ms = read_span(reader, "reserved-container-delay-ms", settings.reservation_age_ms);
  settings.moves_reservations = reader.boolean("allow-move-reservation", settings.moves_reservations);
}

}  // namespace

Settings read_settings(const Properties& properties, const Release& release) {
  const std::string prefix = "yarn.resourcemanager.monitor.capacity.preemption.";
  const PropertyReader reader{properties, prefix};
  Settings settings;
  settings.interval_ms = read_span(reader, "monitoring_interval", settings.interval_ms);
  if (settings.interval_ms <= 0) reader.refuse("monitoring_interval", "a monitor's interval must be above 0");
  settings.wait_ms = read_span(reader, "max_wait_before_kill", settings.wait_ms);
  settings.total_per_round = reader.float32("total_preemption_per_round", settings.total_per_round);
  settings.dead_zone = reader.float64("max_ignored_over_capacity", settings.dead_zone);
  settings.natural_termination = reader.float64("natural_termination_factor", settings.natural_termination);
  settings.observes_only = reader.boolean("observe_only", settings.observes_only);
  settings.conservative_between_queues = reader.boolean("conservative-drf", settings.conservative_between_queues);
  settings.counts_reserved_as_pending =
      reader.boolean("additional_res_balance_based_on_reserved_containers", settings.counts_reserved_as_pending);
  settings.for_reservations = reader.boolean("select_based_on_reserved_containers", settings.for_reservations);

  const PropertyReader balance{properties, prefix + "preemption-to-balance-queue-after-satisfied."};
  settings.to_balance = balance.boolean("enabled", settings.to_balance);
  settings.balance_wait_ms = read_span(balance, "max-wait-before-kill", settings.balance_wait_ms);
  if (settings.balance_wait_ms <= 0) settings.balance_wait_ms = settings.wait_ms;

  read_within_queues(PropertyReader{properties, prefix + "intra-queue-preemption."}, settings);
  read_for_priority(
      PropertyReader{properties,
                     "yarn.scheduler.capacity.ordering-policy.priority-utilization.underutilized-preemption."},
      settings);
  if (release.has(Difference::kNoConservativeDrf)) {
    settings.conservative_between_queues = false;
    settings.conservative_within_queue = true;
  }
  return settings;
}

}  // namespace fairway::capacity::preemption
