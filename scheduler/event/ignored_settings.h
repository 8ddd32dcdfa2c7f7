#pragma once

#include "scheduler/cluster/policy_description.h"
#include "scheduler/config/properties/properties.h"

namespace fairway {

/// Whether this one of Hadoop's properties steers `WeightedQueues`.
bool shapes_weighted_queues(const PropertyInfo& info);

/// Names each kind of setting that steers Hadoop but not this policy, unless `before` already had it so.
void warn_of_ignored_settings(const PolicyDescription& policy, const Properties& properties, const Properties& before,
                              const Warn& warn);

}  // namespace fairway
