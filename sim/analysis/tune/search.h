#pragma once

#include <cstddef>
#include <vector>

#include "sim/analysis/tune/strategy.h"
#include "sim/analysis/tune/trial_cache.h"

namespace fairway {

/// Targets, by their place among the expectations.
using Targets = std::vector<std::size_t>;

struct Search {
  const Space& space;
  const SearchHints& hints;
  TrialCache& cache;
  Draws& draws;
  StrategyFactory strategy;
  std::size_t batch;
  std::vector<Point> openings;  ///< Tried before the strategy's own proposals.

  /// Goes on until a config meets `targets` on the first `workloads` of the cache, or the budget ends, and gives the
  /// best. Missing on the first workload is worse than missing on all the others.
  [[nodiscard]] Scored run(const Point& start, const Targets& targets, std::size_t workloads) const;

  /// Sets of targets that no config met together, though some config met each smaller part of a set.
  /// The rest of the budget goes on trying to refute them.
  [[nodiscard]] std::vector<Targets> find_conflicts(const Targets& targets, std::size_t budget) const;

  /// Of the configs run so far.
  [[nodiscard]] Scored closest(const Targets& targets) const;
};

}  // namespace fairway
