#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fairway {

/// The GPU that will be left over once a given room has been filled with arrivals.
///
/// Arrivals that fit come at random until none does, or until they stop early. The leftover is averaged as a soft
/// minimum, -t ln E[exp(-leftover / t)], because a scheduler with many nodes steers good arrivals to each.
/// Room has two sides, GPU and one other resource, both in steps of the table.
class WasteTable {
 public:
  struct Arrival {
    std::size_t gpu = 0;
    std::size_t other = 0;
    double chance = 0;  ///< These sum to at most 1.
  };

  /// `steering` is t above, in steps: the smaller, the more the best ending counts. `stop` is weighed against the
  /// chances of the arrivals that fit.
  WasteTable(std::size_t gpu_steps, std::size_t other_steps, std::span<const Arrival> arrivals, double steering,
             double stop);

  [[nodiscard]] double at(std::size_t gpu, std::size_t other) const { return waste_[gpu * width_ + other]; }
  /// Interpolates.
  [[nodiscard]] double between(double gpu, double other) const;

 private:
  std::size_t height_;
  std::size_t width_;
  std::vector<double> waste_;
};

}  // namespace fairway
