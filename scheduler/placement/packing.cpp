#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// Devices that are already shared, tightest first; then idle devices of busy nodes; then idle nodes, smallest first.
class Packing final : public Placement {
 public:
  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const override {
    if (shape.size.gpus() == 0) return 0;
    if (node.tenants.empty()) return static_cast<int>(-node.idle_devices);
    const SharedDevice tightest = node.tightest_device(shape);
    return tightest.number == kIdleDevice ? 0 : static_cast<int>(100 - tightest.free / 100);
  }
};

}  // namespace

std::unique_ptr<Placement> make_packing(const PlacementSetup& /*setup*/) { return std::make_unique<Packing>(); }

}  // namespace fairway
