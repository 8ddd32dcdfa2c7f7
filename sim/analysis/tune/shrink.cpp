#include "sim/analysis/tune/shrink.h"

#include <algorithm>
#include <cstdlib>

namespace fairway {
namespace {

enum class Stride { kWhole, kHalf, kStep };

class Shrinker {
 public:
  Shrinker(const std::vector<std::size_t>& workloads, const Space& space, Lab& lab)
      : workloads_{workloads}, space_{space}, lab_{lab} {}

  /// Tries each knob alone, and then the ones that worked together. False if none could go back.
  bool improve(Stride stride, Point& point) {
    std::vector<std::size_t> knobs;
    std::vector<Point> singles;
    for (const std::size_t index : space_.free_knobs()) {
      Point single = pulled(point, index, stride);
      if (distance(single) >= distance(point)) continue;
      knobs.push_back(index);
      singles.push_back(std::move(single));
    }
    lab_.run(singles, {workloads_.front()});
    std::vector<Point> chain;
    std::vector<Point> promising;
    for (std::size_t place = 0; place < knobs.size(); ++place) {
      if (!passes(singles[place], workloads_.front())) continue;
      chain.push_back(pulled(chain.empty() ? point : chain.back(), knobs[place], stride));
      promising.push_back(singles[place]);
    }
    // The longest chain first, and then ever shorter ones: most changes that do not matter alone do not together.
    for (std::size_t length = chain.size(); length > 1; length /= 2) {
      if (adopt_first({chain[length - 1]}, point)) return true;
    }
    return adopt_first(promising, point);
  }

 private:
  static int distance(const Point& point) {
    int steps = 0;
    for (const int position : point) steps += std::abs(position);
    return steps;
  }

  [[nodiscard]] bool passes(const Point& point, std::size_t workload) const {
    const TrialRun* trial = lab_.find(point, workload);
    return trial != nullptr && trial->passed();
  }

  bool adopt_first(std::vector<Point> candidates, Point& point) {
    for (const std::size_t workload : workloads_) {
      lab_.run(candidates, {workload});
      std::erase_if(candidates, [&](const Point& candidate) { return !passes(candidate, workload); });
    }
    if (candidates.empty() || distance(candidates.front()) >= distance(point)) return false;
    point = candidates.front();
    return true;
  }

  /// A capacity goes back together with siblings that moved the other way, the least moved first.
  [[nodiscard]] Point pulled(Point point, std::size_t index, Stride stride) const {
    const int way = point[index] > 0 ? -1 : 1;
    const int away = std::abs(point[index]);
    int steps = stride == Stride::kWhole ? away : stride == Stride::kHalf ? (away + 1) / 2 : std::min(away, 1);
    point[index] += way * steps;
    std::vector<std::size_t> family = space_.family_of(index);
    std::ranges::stable_sort(family, {}, [&](std::size_t member) { return std::abs(point[member]); });
    for (const std::size_t member : family) {
      const int given = std::clamp(way * point[member], 0, steps);
      point[member] -= way * given;
      steps -= given;
    }
    return space_.settled(point, index);
  }

  const std::vector<std::size_t>& workloads_;
  const Space& space_;
  Lab& lab_;
};

}  // namespace

Point shrink(Point point, const std::vector<std::size_t>& workloads, const Space& space, Lab& lab) {
  Shrinker shrinker{workloads, space, lab};
  for (Point before; before != point;) {
    before = point;
    for (const Stride stride : {Stride::kWhole, Stride::kHalf, Stride::kStep}) {
      while (shrinker.improve(stride, point)) {
      }
    }
  }
  return point;
}

}  // namespace fairway
