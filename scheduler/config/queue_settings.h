#pragma once

#include "scheduler/config/property_reader.h"
#include "scheduler/config/queue_config.h"
#include "scheduler/config/queue_context.h"

namespace fairway {

/// Reads all of a queue's settings but its capacities and its state. `parent` is null for the root.
/// Throws `InputError`.
void read_queue_settings(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                         QueueConfig& queue);

/// The state that the queue's property asks for, if it has one.
std::optional<QueueState> read_queue_state(const PropertyReader& own);

}  // namespace fairway
