#pragma once

#include "scheduler/config/queues/queue_tree.h"
#include "sim/import/assemble/demand.h"
#include "sim/import/findings.h"

namespace fairway {

// What did run must be able to run. These fill in what the records imply and no file states.

/// Gives users the groups that let them into their queues or, where none would, turns the ACLs off.
void admit_users(const QueueTree& tree, const Demand& demand, Findings& findings, Properties& properties);

/// Marks as shared the labels on which apps without a label must have run.
void share_labels(const Demand& demand, const Properties& properties, Findings& findings, Scenario& scenario);

/// The users whom the ACLs of the queue and its parents name, nearest first. Empty if anyone may submit, or only
/// groups.
std::vector<std::string> named_submitters(const QueueTree& tree, const QueueConfig& queue);

}  // namespace fairway
