#include "scheduler/capacity/advice/remedies.h"
#include "scheduler/capacity/capacity_policy.h"

namespace fairway {

PolicyDescription describe_capacity_policy() {
  return {.name = "capacity",
          .make = make_capacity_policy,
          .has_heartbeats = true,
          .has_fractions = false,
          .has_placements = false,
          .has_user_limits = true,
          .remedies = capacity::remedies_for};
}

}  // namespace fairway
