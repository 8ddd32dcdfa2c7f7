#include "scheduler/cluster/cause.h"

#include <array>

namespace fairway {

std::string_view name_of(Cause cause) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"am-limit", "user-am-limit", "max-parallel-apps", "user-limit",      "queue-maximum", "cluster-full",
       "borrowed", "fragmentation", "reservation",       "label",           "locality",      "heartbeat",
       "gang",     "deadlock",      "max-applications",  "invalid-request", "queue-stopped", "acl",
       "mapping",  "order",         "predecessor",       "topology"});
  static_assert(kNames.size() == kCauseCount);
  return kNames.at(static_cast<std::size_t>(cause));
}

}  // namespace fairway
