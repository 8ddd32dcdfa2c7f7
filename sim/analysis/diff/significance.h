#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fairway {

/// How often, at most, a change with no real effect has any figure marked.
inline constexpr double kFalseAlarmLevel = 0.05;
/// With fewer, even a figure that moves the same way in every run may be chance at that level.
inline constexpr int kFewestTellingRuns = 8;

/// Tells real differences from noise in a family of figures that were all measured in the same pairs of runs.
///
/// If a change has no effect, the two sides of any pair could be swapped. So each figure's signed-rank statistic is
/// held against the largest that any figure reaches under such swaps (Westfall and Young's step-down method). That
/// assumes no distribution, serves endless waits, and costs nothing for figures that move together.
class NoiseTest {
 public:
  explicit NoiseTest(std::size_t runs) : runs_{runs} {}

  /// One difference for each run, not all zero. Returns whether they lean upwards.
  bool add(std::span<const double> differences);
  /// For each figure, the lowest false-alarm rate over the whole family at which it would be marked.
  [[nodiscard]] std::vector<double> adjusted_p_values() const;

 private:
  std::size_t runs_;
  std::vector<float> ranks_;  ///< By figure, then run: signed, and scaled so that a figure's squares sum to 1.
};

}  // namespace fairway
