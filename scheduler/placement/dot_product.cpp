#include <cmath>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// The node whose free CPU and GPU have the smallest dot product with the shape's, in whole percent.
class DotProduct final : public Placement {
 public:
  explicit DotProduct(const Resources& largest) : largest_{largest} {}

  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const override {
    const auto product = [&](std::size_t type) {
      const auto largest = static_cast<double>(largest_[type]);
      return static_cast<double>(node.free[type]) * static_cast<double>(shape.size[type]) / (largest * largest);
    };
    return static_cast<int>(std::floor(100 * (1 - (product(kVcores) + product(kGpus)) / 2)));
  }

 private:
  Resources largest_;
};

}  // namespace

std::unique_ptr<Placement> make_dot_product(const PlacementSetup& setup) {
  return std::make_unique<DotProduct>(setup.largest_node);
}

}  // namespace fairway
