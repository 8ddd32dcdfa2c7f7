#include "scheduler/placement/placements.h"

#include <array>
#include <utility>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

constexpr auto kPlacements = std::to_array<std::pair<std::string_view, PlacementFactory>>({
    {"first-fit", make_first_fit},
    {"spread", make_spread},
    {"best-fit", make_best_fit},
    {"dot-product", make_dot_product},
    {"packing", make_packing},
    {"clustering", make_clustering},
    {"random", make_random_fit},
    {"fgd", make_fgd},
    {"lookahead", make_lookahead},
});

}  // namespace

PlacementFactory find_placement(std::string_view name) {
  if (name.empty()) return make_first_fit;
  std::string choices;
  for (const auto& [known, factory] : kPlacements) {
    if (known == name) return factory;
    choices += (choices.empty() ? "" : ", ") + std::string{known};
  }
  throw InputError{
      {"scheduler.placement"}, "there is no placement '" + std::string{name} + "'", "use one of " + choices};
}

std::vector<std::string> placement_names() {
  std::vector<std::string> names;
  names.reserve(kPlacements.size());
  for (const auto& placement : kPlacements) names.emplace_back(placement.first);
  return names;
}

}  // namespace fairway
