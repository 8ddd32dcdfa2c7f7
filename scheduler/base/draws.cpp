#include "scheduler/base/draws.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace fairway {

double Draws::exponential(double mean) { return -mean * std::log(1 - uniform()); }

double Draws::log_normal(double median, double sigma) {
  const double radius = std::sqrt(exponential(2));  // Box and Muller.
  return median * std::exp(sigma * radius * std::cos(2 * std::numbers::pi * uniform()));
}

std::size_t Draws::weighted(std::span<const double> weights) {
  double rest = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t chosen = 0;
  for (std::size_t index = 0; index < weights.size() && rest >= 0; ++index) {
    if (weights[index] > 0) chosen = index;
    rest -= weights[index];
  }
  return chosen;
}

}  // namespace fairway
