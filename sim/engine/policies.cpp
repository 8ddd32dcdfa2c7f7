#include "sim/engine/policies.h"

#include "scheduler/capacity/capacity_policy.h"

namespace fairway {

std::unique_ptr<Policy> make_policy(const std::string& name, const PolicySetup& setup) {
  if (name == "capacity") return make_capacity_policy(setup);
  throw InputError{{}, "there is no policy named '" + name + "'", "use capacity"};
}

}  // namespace fairway
