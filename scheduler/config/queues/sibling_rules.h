#pragma once

// What the legacy queue mode demands of the children of one parent.

#include <span>
#include <vector>

#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"

namespace fairway {

enum class CapacityMode { kPercentage, kWeight, kAbsolute, kMixed };

/// How `members` give their capacities for the labels of `parent`. No members at all count as weights.
CapacityMode capacity_mode(const std::vector<QueueConfig>& queues, const QueueConfig& parent,
                           std::span<const QueueId> members);
bool children_have_weights(const std::vector<QueueConfig>& queues, const QueueConfig& parent);

/// Throws `InputError` if the children mix modes or do not add up.
void check_children(const QueueContext& context, const std::vector<QueueConfig>& queues, QueueId parent);

}  // namespace fairway
