#include "sim/engine/policies.h"

#include <map>
#include <stdexcept>

#include "scheduler/capacity/capacity_policy.h"
#include "scheduler/hdrf/hdrf_policy.h"

namespace fairway {
namespace {

std::map<std::string, PolicyFactory>& policies() {
  static std::map<std::string, PolicyFactory> table{
      {"capacity", make_capacity_policy},
      {"hdrf", make_hdrf_policy},
  };
  return table;
}

}  // namespace

void add_policy(const std::string& name, PolicyFactory factory) {
  if (!policies().emplace(name, factory).second) throw std::invalid_argument{"there already is a policy " + name};
}

std::unique_ptr<Policy> make_policy(const std::string& name, const PolicySetup& setup) {
  if (const auto found = policies().find(name); found != policies().end()) return found->second(setup);
  std::string choices;
  for (const auto& entry : policies()) choices += (choices.empty() ? "" : ", ") + entry.first;
  throw InputError{{"scheduler.policy"}, "there is no policy '" + name + "'", "use one of " + choices};
}

}  // namespace fairway
