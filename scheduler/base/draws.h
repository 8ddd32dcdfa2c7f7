#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>

namespace fairway {

/// Seeded random numbers. The standard fixes the engine's output but not its distributions', so those are ours.
class Draws {
 public:
  explicit Draws(std::uint64_t seed) : engine_{seed} {}

  /// From 0 up to, but not including, 1.
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  std::int64_t below(std::int64_t bound) { return static_cast<std::int64_t>(uniform() * static_cast<double>(bound)); }
  double exponential(double mean);
  /// `sigma` is the standard deviation of the logarithm.
  double log_normal(double median, double sigma);
  /// An index, by weight. At least one weight is positive.
  std::size_t weighted(std::span<const double> weights);

 private:
  std::mt19937_64 engine_;
};

}  // namespace fairway
