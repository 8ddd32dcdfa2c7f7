#pragma once

// Capacities into resources. Hadoop has one way for each queue mode, and they round differently.

#include <span>
#include <vector>

#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"

namespace fairway {

/// The legacy mode, in `float` fractions of the partition: works out `queue` and prepares for its children.
void update_legacy_shares(const QueueContext& context, std::vector<QueueConfig>& queues, QueueId id);

/// The part of that which turns the weights of these children into fractions.
void normalize_child_weights(std::vector<QueueConfig>& queues, QueueConfig& parent, std::span<const QueueId> children);

/// The other mode, type by type in `double`: deals the resources of `parent` out to its children.
void deal_out_vector_shares(const QueueContext& context, std::vector<QueueConfig>& queues, QueueId parent);

/// Sets the entry's fractions of its parent from the resources of the two.
void derive_fractions(const Calculator& calculator, const Resources& total, const LabelCapacity& parent,
                      LabelCapacity& entry);

}  // namespace fairway
