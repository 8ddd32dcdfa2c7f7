#pragma once

#include "sim/import/assemble/demand.h"
#include "sim/import/assemble/selection.h"
#include "sim/import/findings.h"

namespace fairway {

/// Sets the scenario's nodes and their events: those that the files have, or else some that suit the demand.
void choose_cluster(Findings& findings, const Selection& selection, const Demand& demand, Scenario& scenario);

/// `count` nodes named GROUP-0 and so on.
void add_node_group(NodeSpec like, std::int64_t count, std::vector<NodeSpec>& nodes);

}  // namespace fairway
