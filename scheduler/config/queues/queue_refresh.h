#pragma once

#include <optional>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/queues/queue_load.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// `yarn rmadmin -refreshQueues`. Queues keep their ids, except for one that turns from a leaf into a parent or back.
/// Where Hadoop would refuse, returns why and reads the old config again, as Hadoop does.
std::optional<Diagnostic> refresh_queues(QueueTree& tree, const Properties& properties, const QueueLoad& load);

}  // namespace fairway
