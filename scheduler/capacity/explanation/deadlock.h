#pragma once

#include "scheduler/cluster/ledger.h"

namespace fairway::capacity {

/// Whether the partition has containers, and each belongs to an app that can do nothing until it gets more: a master
/// without tasks, or tasks that wait for their peers.
bool is_deadlocked(const Ledger& ledger, PartitionId partition);

}  // namespace fairway::capacity
