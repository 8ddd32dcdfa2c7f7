#pragma once

#include <iosfwd>

#include "sim/analysis/causes/cause_totals.h"
#include "sim/report/render/section.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// The hours of each resource that each queue and user held, and their cost. The metrics must have the users' use.
Section use_section(const Metrics& metrics);

/// CSV with a row for each app that was submitted: its user, its waits and their main cause.
void write_waits_table(std::ostream& out, const Workload& workload, const Metrics& metrics, const CauseTotals& causes);

}  // namespace fairway
