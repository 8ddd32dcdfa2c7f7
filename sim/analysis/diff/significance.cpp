#include "sim/analysis/diff/significance.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace fairway {
namespace {

constexpr std::size_t kMostSwaps = 1024;
/// Sums that differ only by rounding are ties, and a tie counts against a figure.
constexpr float kTie = 1e-4F;

/// By run, then swap: -1 where the sides change places. The first swap changes nothing. Where there are few ways to
/// swap, all are taken, leaving out the mirror images.
std::vector<std::vector<float>> draw_swaps(std::size_t runs) {
  const bool takes_all = runs <= 11;
  const std::size_t swaps = takes_all ? std::size_t{1} << (runs - 1) : kMostSwaps;
  std::mt19937_64 bits{runs};
  std::vector<std::vector<float>> signs(runs, std::vector<float>(swaps, 1));
  for (std::size_t swap = 1; swap < swaps; ++swap) {
    for (std::size_t run = 0; run < runs; ++run) {
      if (((takes_all ? swap >> run : bits()) & 1U) != 0) signs[run][swap] = -1;
    }
  }
  return signs;
}

}  // namespace

bool NoiseTest::add(std::span<const double> differences) {
  std::vector<double> sizes;
  for (const double difference : differences) {
    if (difference != 0) sizes.push_back(std::abs(difference));
  }
  std::ranges::sort(sizes);
  std::vector<double> ranks;
  for (const double difference : differences) {
    const auto [first, last] = std::equal_range(sizes.begin(), sizes.end(), std::abs(difference));
    const auto rank = static_cast<double>((first - sizes.begin()) + (last - sizes.begin()) + 1) / 2;
    ranks.push_back(difference == 0 ? 0 : std::copysign(rank, difference));
  }
  const double length = std::sqrt(std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0));
  for (const double rank : ranks) ranks_.push_back(static_cast<float>(rank / length));
  return std::accumulate(ranks.begin(), ranks.end(), 0.0) > 0;
}

std::vector<double> NoiseTest::adjusted_p_values() const {
  std::vector<std::pair<float, std::size_t>> weakest_first;
  for (std::size_t figure = 0; figure < ranks_.size() / runs_; ++figure) {
    const float* ranks = &ranks_[figure * runs_];
    weakest_first.emplace_back(std::abs(std::accumulate(ranks, ranks + runs_, 0.0F)), figure);
  }
  std::ranges::sort(weakest_first);

  const std::vector<std::vector<float>> signs = draw_swaps(runs_);
  const std::size_t swaps = signs.front().size();
  std::vector<float> largest(swaps);
  std::vector<double> p_values(weakest_first.size());
  for (const auto& [statistic, figure] : weakest_first) {
    std::vector<float> sums(swaps);
    for (std::size_t run = 0; run < runs_; ++run) {
      const float rank = ranks_[figure * runs_ + run];
      for (std::size_t swap = 0; swap < swaps; ++swap) sums[swap] += rank * signs[run][swap];
    }
    int as_large = 0;
    for (std::size_t swap = 0; swap < swaps; ++swap) {
      largest[swap] = std::max(largest[swap], std::abs(sums[swap]));
      as_large += largest[swap] >= statistic - kTie ? 1 : 0;
    }
    p_values[figure] = as_large / static_cast<double>(swaps);
  }
  // No figure is marked unless every stronger one is.
  double floor = 0;
  for (auto entry = weakest_first.rbegin(); entry != weakest_first.rend(); ++entry) {
    floor = p_values[entry->second] = std::max(floor, p_values[entry->second]);
  }
  return p_values;
}

}  // namespace fairway
