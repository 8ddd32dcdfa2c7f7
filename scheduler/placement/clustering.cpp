#include <algorithm>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// Keeps containers with the same count of whole GPUs together, and within that prefers the fuller node.
class Clustering final : public Placement {
 public:
  explicit Clustering(std::int64_t most_gpus) : most_gpus_{most_gpus} {}

  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const override {
    if (shape.size.gpus() == 0) return 0;
    const auto fullness = static_cast<int>(25 * (most_gpus_ - node.free.gpus()) / most_gpus_);
    if (node.tenants.empty()) return 25 + fullness;
    if (!std::binary_search(node.tenants.begin(), node.tenants.end(), shape.whole_gpus())) return fullness;
    return (node.tenants.front() == node.tenants.back() ? 75 : 50) + fullness;
  }

 private:
  std::int64_t most_gpus_;
};

}  // namespace

std::unique_ptr<Placement> make_clustering(const PlacementSetup& setup) {
  return std::make_unique<Clustering>(setup.largest_node.gpus());
}

}  // namespace fairway
