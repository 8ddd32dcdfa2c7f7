#include "scheduler/cluster/explainable.h"

#include <iterator>

#include "scheduler/cluster/policy.h"

namespace fairway {

std::vector<std::optional<Reason>> explain_each(const Policy& policy, std::span<const AppId> apps, Detail detail) {
  const auto* const explainable = dynamic_cast<const Explainable*>(&policy);
  std::vector<Reason> shared = explainable != nullptr ? explainable->explain_all(apps, detail) : std::vector<Reason>{};
  std::vector<std::optional<Reason>> reasons{std::move_iterator{shared.begin()}, std::move_iterator{shared.end()}};
  for (const AppId app : apps.subspan(reasons.size())) reasons.push_back(policy.explain(app));
  return reasons;
}

}  // namespace fairway
