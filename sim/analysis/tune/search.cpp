#include "sim/analysis/tune/search.h"

#include <algorithm>
#include <cmath>

namespace fairway {
namespace {

/// A small space can be used up before the budget is.
constexpr int kMostIdleBatches = 50;
/// Above the cost of any miss.
constexpr double kCostOfNoRun = 10;

/// About the logarithm of how many times over its bound a figure is, so that 10h is still better than 20h.
/// The constant makes meeting one target better than coming a little closer to two.
double cost_of(const TrialRun* trial, std::size_t target) {
  if (trial == nullptr || !trial->refusal.empty()) return kCostOfNoRun;
  const double miss = trial->misses[target];
  return miss == 0 ? 0 : 0.2 - std::log(1 - miss * 0.999);
}

Scored score(const Search& search, const Point& point, const Targets& targets, std::size_t workloads) {
  Scored scored{point, std::vector<double>(search.hints.targets.size())};
  for (const std::size_t target : targets) scored.costs[target] = cost_of(search.cache.find(point), target);
  if (workloads > 1 && scored.cost() > 0) {
    for (const std::size_t target : targets) scored.costs[target] += kCostOfNoRun * static_cast<double>(workloads);
    return scored;
  }
  for (std::size_t workload = 1; workload < workloads; ++workload) {
    for (const std::size_t target : targets)
      scored.costs[target] += cost_of(search.cache.find(point, workload), target);
  }
  return scored;
}

std::vector<Scored> try_all(const Search& search, const std::vector<Point>& points, const Targets& targets,
                            std::size_t workloads) {
  search.cache.run(points, {0});
  std::vector<Point> passing = points;
  std::erase_if(passing, [&](const Point& point) { return score(search, point, targets, 1).cost() > 0; });
  std::vector<std::size_t> others(workloads - 1);
  std::iota(others.begin(), others.end(), 1);
  search.cache.run(passing, others);

  std::vector<Scored> scored;
  scored.reserve(points.size());
  for (const Point& point : points) scored.push_back(score(search, point, targets, workloads));
  return scored;
}

bool were_met_together(const Targets& targets, const TrialCache& cache) {
  return targets.empty() || std::ranges::any_of(cache.trials(), [&](const auto& entry) {
           return std::ranges::all_of(targets, [&](std::size_t target) { return cost_of(&entry.second, target) == 0; });
         });
}

/// Drops each target without which the rest were still never met together.
Targets least_conflict(Targets targets, const TrialCache& cache) {
  for (const std::size_t target : targets) {
    if (!were_met_together({target}, cache)) return {target};
  }
  for (const std::size_t target : Targets{targets}) {
    Targets rest = targets;
    std::erase(rest, target);
    if (!were_met_together(rest, cache)) targets = rest;
  }
  return targets;
}

std::vector<Targets> conflicts_so_far(Targets targets, const TrialCache& cache) {
  std::vector<Targets> conflicts;
  while (!were_met_together(targets, cache)) {
    for (const std::size_t target : conflicts.emplace_back(least_conflict(targets, cache))) std::erase(targets, target);
  }
  return conflicts;
}

}  // namespace

Scored Search::run(const Point& start, const Targets& targets, std::size_t workloads) const {
  Scored best = try_all(*this, {start}, targets, workloads).front();
  if (space.free_knobs().empty()) return best;
  if (best.cost() > 0 && start == space.start() && cache.spent() <= 1) {
    for (const Scored& each : try_all(*this, openings, targets, workloads)) {
      if (std::pair{each.cost(), space.distance(each.point)} < std::pair{best.cost(), space.distance(best.point)})
        best = each;
    }
  }
  const std::unique_ptr<Strategy> proposer = strategy({space, hints, best, draws});
  for (int idle = 0; best.cost() > 0 && !cache.is_exhausted() && idle < kMostIdleBatches;) {
    const std::size_t spent = cache.spent();
    const std::vector<Scored> scored = try_all(*this, proposer->propose(batch), targets, workloads);
    for (const Scored& each : scored) {
      if (each.cost() < best.cost()) best = each;
    }
    proposer->learn(scored);
    idle = cache.spent() == spent ? idle + 1 : 0;
  }
  return best;
}

Scored Search::closest(const Targets& targets) const {
  Scored best = score(*this, space.start(), targets, 1);
  for (const auto& [point, trial] : cache.trials()) {
    Scored each = score(*this, point, targets, 1);
    if (each.cost() < best.cost()) best = std::move(each);
  }
  return best;
}

std::vector<Targets> Search::find_conflicts(const Targets& targets, std::size_t budget) const {
  std::vector<Targets> tested;
  for (;;) {
    std::vector<Targets> open = conflicts_so_far(targets, cache);
    std::erase_if(open, [&](const Targets& conflict) { return std::ranges::count(tested, conflict) > 0; });
    if (open.empty() || cache.spent() >= budget || is_interrupted()) return conflicts_so_far(targets, cache);
    cache.allow(std::min(budget, cache.spent() + std::max((budget - cache.spent()) / (open.size() + 1), batch)));
    if (run(closest(open.front()).point, open.front(), 1).cost() > 0) tested.push_back(open.front());
  }
}

}  // namespace fairway
