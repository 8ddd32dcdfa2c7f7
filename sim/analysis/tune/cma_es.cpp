// Separable CMA-ES (Ros and Hansen, 2008): a normal distribution that learns a mean, a step size and each knob's
// spread from the better half of a batch. A full covariance needs far more runs than a budget has.

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "sim/analysis/tune/strategy.h"

namespace fairway {
namespace {

using Eigen::ArrayXd;

constexpr double kFirstStep = 0.25;  ///< Of each knob's range.
constexpr double kLeastStep = 0.03;  ///< Below this, rounding gives the same config again.

class CmaEs final : public Strategy {
 public:
  explicit CmaEs(const StrategySetup& setup)
      : space_{setup.space},
        draws_{setup.draws},
        axes_{space_.numeric_knobs()},
        start_{setup.start.point},
        size_{std::ssize(axes_)},
        mean_(size_),
        range_(size_) {
    for (Eigen::Index axis = 0; axis < size_; ++axis) {
      const std::size_t index = axes_[axis];
      range_[axis] = space_.knobs()[index].highest - space_.knobs()[index].lowest;
      mean_[axis] = setup.start.point[index] / range_[axis];
    }
    restart();
  }

  std::vector<Point> propose(std::size_t count) override {
    std::vector<Point> points(count, start_);
    for (Point& point : points) {
      for (Eigen::Index axis = 0; axis < size_; ++axis) {
        const double normal = std::log(draws_.log_normal(1, 1));
        const double place = std::clamp(mean_[axis] + step_ * std::sqrt(variances_[axis]) * normal, -1.0, 1.0);
        point[axes_[axis]] = static_cast<int>(std::lround(place * range_[axis]));
      }
      point = space_.settled(point);
    }
    return points;
  }

  void learn(const std::vector<Scored>& scored) override {
    std::vector<Scored> ranked = scored;
    std::ranges::stable_sort(ranked, {}, &Scored::cost);
    const Eigen::Index parents = std::max<Eigen::Index>(std::ssize(ranked) / 2, 1);
    ArrayXd weights(parents);
    for (Eigen::Index rank = 0; rank < parents; ++rank) weights[rank] = std::log((parents + 0.5) / (rank + 1.0));
    weights /= weights.sum();

    ArrayXd shift = ArrayXd::Zero(size_);
    ArrayXd spread = ArrayXd::Zero(size_);
    for (Eigen::Index rank = 0; rank < parents; ++rank) {
      const ArrayXd move = (coordinates(ranked[rank].point) - mean_) / step_;
      shift += weights[rank] * move;
      spread += weights[rank] * move.square();
    }
    mean_ += step_ * shift;
    adapt(shift, spread, 1 / weights.square().sum());
  }

 private:
  void restart() {
    step_ = kFirstStep;
    variances_ = ArrayXd::Ones(size_);
    step_path_ = spread_path_ = ArrayXd::Zero(size_);
  }

  [[nodiscard]] ArrayXd coordinates(const Point& point) const {
    ArrayXd place(size_);
    for (Eigen::Index axis = 0; axis < size_; ++axis) place[axis] = point[axes_[axis]] / range_[axis];
    return place;
  }

  /// `mass` is the number of parents that the weights amount to.
  void adapt(const ArrayXd& shift, const ArrayXd& spread, double mass) {
    const auto size = static_cast<double>(size_);
    const double step_rate = (mass + 2) / (size + mass + 5);
    const double path_rate = 4 / (size + 4);
    const double from_path = (size + 2) / 3 * 2 / ((size + 1.3) * (size + 1.3) + mass);
    const double from_batch =
        std::min(1 - from_path, (size + 2) / 3 * 2 * (mass - 2 + 1 / mass) / ((size + 2) * (size + 2) + mass));
    step_path_ =
        (1 - step_rate) * step_path_ + std::sqrt(step_rate * (2 - step_rate) * mass) * shift / variances_.sqrt();
    spread_path_ = (1 - path_rate) * spread_path_ + std::sqrt(path_rate * (2 - path_rate) * mass) * shift;
    variances_ = (1 - from_path - from_batch) * variances_ + from_path * spread_path_.square() + from_batch * spread;
    variances_ = variances_.max(1e-6);
    const double length_by_chance = std::sqrt(size) * (1 - 1 / (4 * size));
    const double length = std::sqrt(step_path_.square().sum());
    step_ = std::min(step_ * std::exp(step_rate / (1 + step_rate) * (length / length_by_chance - 1)), 1.0);
    if (step_ * std::sqrt(variances_.maxCoeff()) < kLeastStep) restart();
  }

  const Space& space_;
  Draws& draws_;
  std::vector<std::size_t> axes_;
  Point start_;  ///< Gives the choices, which lie on no scale.
  Eigen::Index size_;
  ArrayXd mean_;
  ArrayXd range_;
  ArrayXd variances_;
  ArrayXd step_path_;
  ArrayXd spread_path_;
  double step_ = kFirstStep;
};

}  // namespace

std::unique_ptr<Strategy> make_cma_es(const StrategySetup& setup) { return std::make_unique<CmaEs>(setup); }

}  // namespace fairway
