#pragma once

#include <iosfwd>

#include "sim/analysis/check/check.h"

namespace fairway {

/// The tree of each partition, then the findings.
void write_check_text(std::ostream& out, const CheckReport& report);
void write_check_json(std::ostream& out, const CheckReport& report);

/// The queues table: by path, then by each label that one of the scenario's first nodes has.
void write_queues_table(std::ostream& out, const Scenario& scenario, const StartingQueues& starting);

}  // namespace fairway
