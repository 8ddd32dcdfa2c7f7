#pragma once

#include <cstddef>
#include <memory>
#include <numeric>
#include <vector>

#include "scheduler/base/draws.h"
#include "sim/analysis/tune/search_hints.h"
#include "sim/analysis/tune/space.h"

namespace fairway {

/// A config, and how far it is from each target: 0 where it meets one.
struct Scored {
  Point point;
  std::vector<double> costs;

  [[nodiscard]] double cost() const { return std::accumulate(costs.begin(), costs.end(), 0.0); }
};

class Strategy {
 public:
  virtual ~Strategy() = default;
  /// Points of the space, which depend only on the seed and on what was learnt.
  virtual std::vector<Point> propose(std::size_t count) = 0;
  /// Those last proposed, in the same order.
  virtual void learn(const std::vector<Scored>& scored) = 0;
};

struct StrategySetup {
  const Space& space;
  const SearchHints& hints;
  const Scored& start;
  Draws& draws;
};
using StrategyFactory = std::unique_ptr<Strategy> (*)(const StrategySetup&);

std::unique_ptr<Strategy> make_guided_search(const StrategySetup& setup);
std::unique_ptr<Strategy> make_cma_es(const StrategySetup& setup);
std::unique_ptr<Strategy> make_relay_search(const StrategySetup& setup);
std::unique_ptr<Strategy> make_random_search(const StrategySetup& setup);

}  // namespace fairway
