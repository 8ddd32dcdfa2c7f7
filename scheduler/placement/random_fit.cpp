#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// Any node that fits, and any of its devices that fits, with equal chances.
class RandomFit final : public Placement {
 public:
  [[nodiscard]] Rule rule() const override { return Rule::kUniformDraw; }
};

}  // namespace

std::unique_ptr<Placement> make_random_fit(const PlacementSetup& /*setup*/) { return std::make_unique<RandomFit>(); }

}  // namespace fairway
