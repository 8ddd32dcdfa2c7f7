#include "scheduler/config/releases/configured_scheduling.h"

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/releases/differences.h"

namespace fairway {

Scheduling configured_scheduling(const Properties& properties, const Release& release) {
  const PropertyReader reader{properties};
  if (!release.has(Difference::kNoMultiNode) && reader.boolean(kMultiNodeKey, false)) {
    return Scheduling::kMultiNode;
  }
  const bool is_async = reader.boolean(kAsyncKey, !release.has(Difference::kHeartbeatsByDefault));
  return is_async ? Scheduling::kAsync : Scheduling::kHeartbeat;
}

}  // namespace fairway
