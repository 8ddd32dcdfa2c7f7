#include "scheduler/event/ignored_settings.h"
#include "scheduler/volcano/advice/advice.h"
#include "scheduler/volcano/config/conf.h"
#include "scheduler/volcano/volcano_policy.h"

namespace fairway {

PolicyDescription describe_volcano_policy() {
  return {.name = "volcano",
          .make = make_volcano_policy,
          .has_placements = false,
          .places_gangs = false,
          .has_masters = false,
          .own_settings = volcano::settings_table(),
          .reads = shapes_weighted_queues,
          .remedies = volcano::remedies_for,
          .pitfalls = volcano::pitfalls_in};
}

}  // namespace fairway
