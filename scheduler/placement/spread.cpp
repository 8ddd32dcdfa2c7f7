#include <algorithm>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// The node whose fullest resource, of those that the shape needs, would be least full.
class Spread final : public Placement {
 public:
  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const override {
    double least_free = 1;
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (shape.size[type] == 0) continue;
      const auto left = static_cast<double>(node.free[type] - shape.size[type]);
      least_free = std::min(least_free, left / static_cast<double>(node.total[type]));
    }
    return static_cast<int>(least_free * 1e6);
  }
};

}  // namespace

std::unique_ptr<Placement> make_spread(const PlacementSetup& /*setup*/) { return std::make_unique<Spread>(); }

}  // namespace fairway
