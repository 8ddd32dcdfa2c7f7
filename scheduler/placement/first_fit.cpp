#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// The earliest node that fits.
class FirstFit final : public Placement {
 public:
  [[nodiscard]] Rule rule() const override { return Rule::kFirstNode; }
};

}  // namespace

std::unique_ptr<Placement> make_first_fit(const PlacementSetup& /*setup*/) { return std::make_unique<FirstFit>(); }

}  // namespace fairway
