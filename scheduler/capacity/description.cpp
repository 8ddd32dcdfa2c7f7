#include "scheduler/capacity/advice/remedies.h"
#include "scheduler/capacity/capacity_policy.h"

namespace fairway {

std::unique_ptr<Policy> make_capacity_policy(const PolicySetup& setup) {
  return setup.ledger.types().size() <= kUsualResourceTypes ? make_capacity_policy_for<kUsualResourceTypes>(setup)
                                                            : make_capacity_policy_for<kMaxResourceTypes>(setup);
}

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
