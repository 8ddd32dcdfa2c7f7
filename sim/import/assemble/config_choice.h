#pragma once

#include <set>
#include <string>

#include "scheduler/config/queues/queue_tree.h"
#include "sim/import/assemble/demand.h"
#include "sim/import/findings.h"

namespace fairway {

/// What the files say of the config, the surest source last.
Properties merged_settings(const Findings& findings);

/// The labels to which the queues are given a share or sent by default.
std::set<std::string> labels_in(const Properties& properties);

/// That config, completed so that the scenario's apps run. Throws `InputError` if Hadoop would refuse it.
Properties choose_config(Findings& findings, const Demand& demand, const Scenario& scenario);

/// The queues of a config on the scenario's nodes, whose sizes are in thousandths. Throws `InputError`.
QueueTree resolve_queues(Properties properties, const Scenario& scenario);

}  // namespace fairway
