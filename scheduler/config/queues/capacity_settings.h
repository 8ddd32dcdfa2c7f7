#pragma once

#include <span>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"

namespace fairway {

/// Reads the percentages and weights of `labels`, and forgets those of any other label.
void read_capacity_fractions(const QueueContext& context, const PropertyReader& own, std::span<const LabelId> labels,
                             bool is_root, LabelCapacities& capacities);

/// Reads a queue's capacities in every form. `parent` is null for the root. Throws `InputError`.
void read_capacities(const QueueContext& context, const PropertyReader& own, std::span<const LabelId> labels,
                     const QueueConfig* parent, QueueConfig& queue);

/// Outside the legacy queue mode, Hadoop fails on a parent whose capacity names an unknown resource type.
void check_vector_types(const QueueContext& context, const QueueConfig& parent);

/// Turns fractions of the parent into fractions of the partition. `parent` is null for the root.
void update_absolute_fractions(const QueueContext& context, const LabelCapacities* parent, LabelCapacities& capacities);

}  // namespace fairway
