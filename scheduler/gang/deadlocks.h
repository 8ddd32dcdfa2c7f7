#pragma once

// Apps that hold containers, can do nothing with them until they get more, and so keep each other waiting for ever.

#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/ledger.h"

namespace fairway {

/// Whether the partition has containers, and each belongs to such an app: to a master without tasks, or to a
/// half-started rendezvous.
bool is_deadlocked(const Ledger& ledger, PartitionId partition);

/// The cycles of the wait-for graph of the half-started jobs among `apps`, each in the order of `apps`. A job is in the
/// graph only if it could not complete even once all other work that can end has ended.
std::vector<std::vector<AppId>> find_deadlocks(const Ledger& ledger, std::vector<AppId> apps);

/// What the app's tasks hold while they have no end in sight.
Resources held_idle(const Ledger& ledger, AppId app);
/// The deadlock as one of its apps sees it.
std::string describe_deadlock(const Ledger& ledger, AppId app, std::span<const AppId> cycle);

}  // namespace fairway
