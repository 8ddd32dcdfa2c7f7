#pragma once

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"

namespace fairway {

/// Whether the queue has `auto-queue-creation-v2.enabled`, in a release that reads it.
bool enables_dynamic_queues(const QueueContext& context, const PropertyReader& own);

/// Reads all of a queue's settings but its capacities. `parent` is null for the root.
/// Throws `InputError`.
void read_queue_settings(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                         QueueConfig& queue);

}  // namespace fairway
