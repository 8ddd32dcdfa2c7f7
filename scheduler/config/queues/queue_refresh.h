#pragma once

#include <functional>
#include <optional>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/queues/queue_load.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// `yarn rmadmin -refreshQueues`. Queues keep their ids, except for one that turns from a leaf into a parent or back.
/// Where Hadoop would refuse, returns why and reads the old config again, as Hadoop does.
/// In a release that admits apps during a refresh, calls `reloaded` when the queues have new settings and old shares.
std::optional<Diagnostic> refresh_queues(
    QueueTree& tree, const Properties& properties, const QueueLoad& load,
    const std::function<void()>& reloaded = [] {});

}  // namespace fairway
