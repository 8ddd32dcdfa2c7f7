#include "scheduler/policies.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <deque>
#include <stdexcept>

#include "scheduler/capacity/capacity_policy.h"
#include "scheduler/hdrf/hdrf_policy.h"
#include "scheduler/volcano/volcano_policy.h"

namespace fairway {
namespace {

// A deque, because callers keep references while policies are added.
std::deque<PolicyDescription>& policies() {
  static std::deque<PolicyDescription> list{describe_capacity_policy(), describe_hdrf_policy(),
                                            describe_volcano_policy()};
  return list;
}

}  // namespace

void add_policy(PolicyDescription description) {
  if (std::ranges::count(policies(), description.name, &PolicyDescription::name) > 0) {
    throw std::invalid_argument{"there already is a policy " + description.name};
  }
  policies().push_back(std::move(description));
}

const PolicyDescription& policy_named(const std::string& name, const Origin& origin) {
  const auto found = std::ranges::find(policies(), name, &PolicyDescription::name);
  if (found != policies().end()) return *found;
  throw InputError{origin, "there is no policy '" + name + "'",
                   fmt::format("use one of {}", fmt::join(policy_names(), ", "))};
}

const PolicyDescription& default_policy() { return policies().front(); }

const PolicyDescription& first_policy_with(bool PolicyDescription::*trait) {
  const auto found = std::ranges::find(policies(), true, trait);
  assert(found != policies().end());
  return *found;
}

std::vector<std::string> policy_names() {
  std::vector<std::string> names;
  for (const PolicyDescription& policy : policies()) names.push_back(policy.name);
  std::ranges::sort(names);
  return names;
}

}  // namespace fairway
