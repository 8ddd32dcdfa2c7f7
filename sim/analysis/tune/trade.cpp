#include "sim/analysis/tune/trade.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace fairway {

std::vector<Point> find_compromises(const std::array<std::size_t, 2>& targets, const TrialCache& cache,
                                    const Space& space) {
  constexpr std::size_t kMostShown = 5;
  std::vector<std::tuple<double, double, double, const Point*>> tried;
  for (const auto& [point, trial] : cache.trials()) {
    if (trial.refusal.empty())
      tried.emplace_back(trial.misses[targets[0]], trial.misses[targets[1]], space.distance(point), &point);
  }
  std::ranges::stable_sort(tried, {}, [](const auto& each) {
    return std::tuple{std::get<0>(each), std::get<1>(each), std::get<2>(each)};
  });
  std::vector<Point> front;
  double least = HUGE_VAL;
  for (const auto& [first, second, distance, point] : tried) {
    if (second < least) front.push_back(*point);
    least = std::min(least, second);
  }
  if (front.size() <= kMostShown) return front;
  std::vector<Point> shown;
  for (std::size_t place = 0; place < kMostShown; ++place)
    shown.push_back(front[place * (front.size() - 1) / (kMostShown - 1)]);
  return shown;
}

}  // namespace fairway
