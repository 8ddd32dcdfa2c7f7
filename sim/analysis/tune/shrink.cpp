#include "sim/analysis/tune/shrink.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>

namespace fairway {
namespace {

enum class Stride { kWhole, kHalf, kStep };

class Shrinker {
 public:
  using Test = std::function<bool(const TrialRun&)>;

  using Need = TrialCache::Need;

  /// `need` is what `is_good` needs to know.
  Shrinker(Point point, const std::vector<std::size_t>& workloads, const Space& space, TrialCache& cache, Test is_good,
           Need need)
      : point_{std::move(point)},
        workloads_{workloads},
        space_{space},
        cache_{cache},
        is_good_{std::move(is_good)},
        need_{need} {}

  Point run() {
    // A search leaves many changes that do nothing, and often they are all those of one kind.
    using Kind = Knob::Kind;
    for (const Kind kind :
         {Kind::kCapacity, Kind::kChoice, Kind::kMinimumUserLimit, Kind::kMasterShare, Kind::kMaximum}) {
      std::vector<std::size_t> knobs = space_.free_knobs();
      std::erase_if(knobs, [&](std::size_t index) { return space_.knobs()[index].kind != kind; });
      adopt(knobs, Stride::kWhole);
    }
    for (Point before; before != point_;) {
      before = point_;
      for (const Stride stride : {Stride::kWhole, Stride::kHalf, Stride::kStep}) {
        while (adopt_most(promising_knobs(stride), stride)) {
        }
      }
    }
    return point_;
  }

 private:
  /// Those that can go back, each alone, on the first workload.
  std::vector<std::size_t> promising_knobs(Stride stride) {
    std::vector<std::size_t> knobs = space_.free_knobs();
    std::erase_if(knobs, [&](std::size_t index) { return point_[index] == 0; });
    std::vector<Point> singles;
    singles.reserve(knobs.size());
    for (const std::size_t index : knobs) singles.push_back(pulled(point_, index, stride));
    cache_.run(singles, {workloads_.front()}, need_);
    std::erase_if(knobs, [&](std::size_t index) { return !passes(pulled(point_, index, stride), workloads_.front()); });
    return knobs;
  }

  /// All together or, failing that, each half in turn. False if none went back.
  bool adopt_most(std::span<const std::size_t> knobs, Stride stride) {
    if (adopt(knobs, stride)) return true;
    if (knobs.size() <= 1) return false;
    const bool did_first = adopt_most(knobs.first(knobs.size() / 2), stride);
    return adopt_most(knobs.subspan(knobs.size() / 2), stride) || did_first;
  }

  bool adopt(std::span<const std::size_t> knobs, Stride stride) {
    Point candidate = point_;
    for (const std::size_t index : knobs) candidate = pulled(candidate, index, stride);
    if (space_.distance(candidate) >= space_.distance(point_)) return false;
    cache_.run({candidate}, {workloads_.front()}, need_);
    if (!passes(candidate, workloads_.front())) return false;
    cache_.run({candidate}, workloads_, need_);
    if (!std::ranges::all_of(workloads_, [&](std::size_t workload) { return passes(candidate, workload); }))
      return false;
    point_ = std::move(candidate);
    return true;
  }

  [[nodiscard]] bool passes(const Point& point, std::size_t workload) const {
    const TrialRun* trial = cache_.find(point, workload);
    return trial != nullptr && is_good_(*trial);
  }

  /// A capacity goes back together with siblings that moved the other way, the least moved first.
  [[nodiscard]] Point pulled(Point point, std::size_t index, Stride stride) const {
    if (point[index] == 0) return point;
    const int way = point[index] > 0 ? -1 : 1;
    const int away = std::abs(point[index]);
    int steps = stride == Stride::kWhole ? away : stride == Stride::kHalf ? (away + 1) / 2 : 1;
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

  Point point_;
  const std::vector<std::size_t>& workloads_;
  const Space& space_;
  TrialCache& cache_;
  Test is_good_;
  Need need_;
};

}  // namespace

Point shrink(Point point, const std::vector<std::size_t>& workloads, const Space& space, TrialCache& cache) {
  return Shrinker{std::move(point), workloads, space, cache, &TrialRun::passed, TrialCache::Need::kVerdict}.run();
}

Point shrink_closest(Point point, const Space& space, TrialCache& cache) {
  const auto is_no_worse = [misses = cache.find(point)->misses](const TrialRun& trial) {
    return trial.refusal.empty() && std::ranges::equal(trial.misses, misses, std::less_equal{});
  };
  return Shrinker{std::move(point), {0}, space, cache, is_no_worse, TrialCache::Need::kFigures}.run();
}

}  // namespace fairway
