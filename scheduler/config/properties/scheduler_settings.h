#pragma once

#include "scheduler/config/properties/properties.h"
#include "scheduler/config/queues/queue_config.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Throws `InputError` for settings that Hadoop would refuse to start with.
SchedulerConfig read_scheduler_settings(const Properties& properties, const ResourceTypes& types,
                                        const Release& release = {});

/// The same after a refresh, which leaves alone what Hadoop reads only when it starts.
SchedulerConfig reread_scheduler_settings(const Properties& properties, const ResourceTypes& types,
                                          const SchedulerConfig& running);

}  // namespace fairway
