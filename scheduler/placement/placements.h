#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/placement/placement.h"

namespace fairway {

/// The empty name is first-fit. Throws `InputError` for an unknown one.
PlacementFactory find_placement(std::string_view name);
std::vector<std::string> placement_names();

std::unique_ptr<Placement> make_first_fit(const PlacementSetup& setup);
std::unique_ptr<Placement> make_spread(const PlacementSetup& setup);
std::unique_ptr<Placement> make_best_fit(const PlacementSetup& setup);
std::unique_ptr<Placement> make_dot_product(const PlacementSetup& setup);
std::unique_ptr<Placement> make_packing(const PlacementSetup& setup);
std::unique_ptr<Placement> make_clustering(const PlacementSetup& setup);
std::unique_ptr<Placement> make_random_fit(const PlacementSetup& setup);
std::unique_ptr<Placement> make_fgd(const PlacementSetup& setup);
std::unique_ptr<Placement> make_lookahead(const PlacementSetup& setup);

}  // namespace fairway
