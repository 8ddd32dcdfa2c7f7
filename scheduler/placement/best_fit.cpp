#include <cmath>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// The node with the least CPU and GPU left over, in whole percent of the largest node.
class BestFit final : public Placement {
 public:
  explicit BestFit(const Resources& largest) : largest_{largest} {}

  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const override {
    const auto left = [&](std::size_t type) {
      return static_cast<double>(node.free[type] - shape.size[type]) / static_cast<double>(largest_[type]);
    };
    return static_cast<int>(std::floor(100 * (1 - left(kVcores) / 2 - left(kGpus) / 2)));
  }

 private:
  Resources largest_;
};

}  // namespace

std::unique_ptr<Placement> make_best_fit(const PlacementSetup& setup) {
  return std::make_unique<BestFit>(setup.largest_node);
}

}  // namespace fairway
