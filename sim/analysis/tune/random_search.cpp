// The baseline that the other searches are measured against: shares and limits are drawn evenly.

#include <cmath>

#include "sim/analysis/tune/strategy.h"

namespace fairway {
namespace {

constexpr int kChoicesPerChange = 8;

class RandomSearch final : public Strategy {
 public:
  explicit RandomSearch(const StrategySetup& setup) : space_{setup.space}, draws_{setup.draws} {}

  std::vector<Point> propose(std::size_t count) override {
    std::vector<Point> points(count);
    for (Point& point : points) point = draw();
    return points;
  }
  void learn(const std::vector<Scored>& /*scored*/) override {}

 private:
  Point draw() {
    Point point;
    for (const Knob& knob : space_.knobs()) {
      // With every switch of the scheduler drawn at once, next to no config would be of any use.
      const bool is_kept = knob.kind == Knob::Kind::kChoice && draws_.below(kChoicesPerChange) != 0;
      point.push_back(is_kept ? 0 : knob.lowest + static_cast<int>(draws_.below(knob.highest - knob.lowest + 1)));
    }
    for (std::size_t index = 0; index < point.size(); ++index) {
      const std::vector<std::size_t>& family = space_.family_of(index);
      if (!family.empty() && family.front() == index) split(family, point);
    }
    return space_.settled(point);
  }

  /// Shares in proportion to exponential draws are uniform over the ways to split a sum.
  void split(const std::vector<std::size_t>& family, Point& point) {
    std::vector<double> weights;
    double spare = 0;
    for (const std::size_t member : family) {
      weights.push_back(space_.knobs()[member].is_free() ? draws_.exponential(1) : 0);
      spare -= space_.knobs()[member].lowest;
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 1e-12);
    for (std::size_t place = 0; place < family.size(); ++place) {
      point[family[place]] =
          space_.knobs()[family[place]].lowest + static_cast<int>(std::lround(spare * weights[place] / sum));
    }
  }

  const Space& space_;
  Draws& draws_;
};

}  // namespace

std::unique_ptr<Strategy> make_random_search(const StrategySetup& setup) {
  return std::make_unique<RandomSearch>(setup);
}

}  // namespace fairway
