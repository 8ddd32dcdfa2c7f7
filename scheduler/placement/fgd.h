#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/placement/descent.h"

namespace fairway {

/// The node where fragmentation grows least.
class Fgd final : public Descent {
 public:
  explicit Fgd(const PlacementSetup& setup);

  /// Fragmentation: the free GPU that a typical shape could not use, on average.
  [[nodiscard]] double cost(const NodeRoom& node) const override;

 private:
  /// The typical shapes that ask for one amount of GPU.
  struct GpuSize {
    std::int64_t gpus = 0;
    std::vector<std::int64_t> vcores;       ///< Ascending.
    std::vector<std::int64_t> asks_before;  ///< The asks of the shapes before each, and then of all.
  };

  [[nodiscard]] int score_of(double fall) const override;

  std::vector<std::vector<GpuSize>> by_model_;  ///< Ascending.
  std::int64_t asks_ = 0;
};

}  // namespace fairway
