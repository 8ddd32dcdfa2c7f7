// Progressive filling. Between two events every holding grows at a constant speed, so the filling jumps from event to
// event: a demand is met, a maximum is reached, a sibling catches up, or another resource becomes dominant.

#include "scheduler/hdrf/fluid.h"

#include <Eigen/Core>
#include <algorithm>
#include <limits>

namespace fairway {
namespace {

using Vector = Eigen::Array<double, kMaxResourceTypes, 1>;
using Amounts = Eigen::Map<const Vector>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kTolerance = 1e-10;

bool reaches(double amount, double limit) { return amount >= limit * (1 - kTolerance); }

/// Amounts are in shares of the pool.
struct Vessel {
  Vector maximum;
  Vector demand;
  Vector held = Vector::Zero();
  Vector direction;  ///< How it would grow, if it did.
  std::size_t parent = 0;
  double weight = 1;
  unsigned full_types = 0;  ///< At its own maximum or an ancestor's.
  bool is_leaf = false;
  double share = 0;
  double slope = 0;  ///< The growth of `share` along `direction`.
  double speed = 0;  ///< Along `direction`.

  // Of its children that can grow.
  double lowest_level = kInfinity;
  bool has_free_rider = false;  ///< One at the lowest level can grow without raising its share.

  [[nodiscard]] double level() const { return share / weight; }
  [[nodiscard]] bool can_grow() const { return (direction > 0).any(); }
};

class Filling {
 public:
  explicit Filling(std::span<const FluidClaim> claims) : vessels_(claims.size()), children_(claims.size()) {
    const Amounts pool{claims[0].maximum.data()};
    unit_ = (pool > 0).select(pool, 1);
    for (std::size_t id = 0; id < claims.size(); ++id) {
      Vessel& vessel = vessels_[id];
      vessel.maximum = Amounts{claims[id].maximum.data()} / unit_;
      vessel.demand = Amounts{claims[id].demand.data()} / unit_;
      vessel.parent = claims[id].parent;
      vessel.weight = claims[id].weight;
      vessel.is_leaf = (vessel.demand > 0).any();
      if (id > 0) children_[vessel.parent].push_back(id);
      open_.push_back(id);
    }
  }

  std::vector<FluidAmounts> fill() {
    for (steer(); !open_.empty(); steer()) {
      const double time = time_to_next_event();
      for (const std::size_t id : open_) vessels_[id].held += vessels_[id].direction * (vessels_[id].speed * time);
    }
    std::vector<FluidAmounts> shares(vessels_.size());
    for (std::size_t id = 0; id < shares.size(); ++id)
      Eigen::Map<Vector>{shares[id].data()} = vessels_[id].held * unit_;
    return shares;
  }

 private:
  void steer() {
    for (const std::size_t id : open_) {
      Vessel& vessel = vessels_[id];
      vessel.full_types |= vessels_[vessel.parent].full_types;
      for (int type = 0; type < Vector::SizeAtCompileTime; ++type) {
        if (reaches(vessel.held[type], vessel.maximum[type])) vessel.full_types |= 1U << type;
      }
    }
    std::for_each(open_.rbegin(), open_.rend(), [&](std::size_t id) {
      Vessel& vessel = vessels_[id];
      vessel.direction = vessel.is_leaf ? leaf_direction(vessel) : parent_direction(id);
      measure(vessel);
    });
    std::erase_if(open_, [&](std::size_t id) { return !vessels_[id].can_grow(); });
    for (const std::size_t id : open_) {
      Vessel& vessel = vessels_[id];
      vessel.speed = id == 0 ? 1 : vessels_[vessel.parent].speed * rate(vessel);
    }
  }

  static Vector leaf_direction(const Vessel& leaf) {
    if (reaches(leaf.held.maxCoeff(), leaf.demand.maxCoeff())) return Vector::Zero();
    for (int type = 0; type < Vector::SizeAtCompileTime; ++type) {
      if (leaf.demand[type] > 0 && (leaf.full_types >> type & 1U) != 0) return Vector::Zero();
    }
    return leaf.demand / leaf.demand.maxCoeff();
  }

  Vector parent_direction(std::size_t id) {
    Vessel& parent = vessels_[id];
    std::vector<std::size_t>& children = children_[id];
    std::erase_if(children, [&](std::size_t child) { return !vessels_[child].can_grow(); });
    parent.lowest_level = kInfinity;
    for (const std::size_t child : children)
      parent.lowest_level = std::min(parent.lowest_level, vessels_[child].level());
    parent.has_free_rider = std::any_of(children.begin(), children.end(), [&](std::size_t child) {
      return vessels_[child].slope == 0 && reaches(parent.lowest_level, vessels_[child].level());
    });
    Vector direction = Vector::Zero();
    for (const std::size_t child : children) direction += vessels_[child].direction * rate(vessels_[child]);
    return direction;
  }

  /// A resource that the pool has run out of no longer counts, or its holders would starve on the others.
  [[nodiscard]] bool counts(int type) const { return (vessels_[0].full_types >> type & 1U) == 0; }

  void measure(Vessel& vessel) const {
    vessel.share = 0;
    vessel.slope = 0;
    for (int type = 0; type < Vector::SizeAtCompileTime; ++type) {
      if (counts(type)) vessel.share = std::max(vessel.share, vessel.held[type]);
    }
    for (int type = 0; type < Vector::SizeAtCompileTime; ++type) {
      if (reaches(vessel.held[type], vessel.share)) vessel.slope = std::max(vessel.slope, vessel.direction[type]);
    }
  }

  /// The child's speed for each unit of its parent's.
  [[nodiscard]] double rate(const Vessel& child) const {
    const Vessel& parent = vessels_[child.parent];
    if (!reaches(parent.lowest_level, child.level())) return 0;
    if (!parent.has_free_rider) return child.weight / child.slope;
    return child.slope == 0 ? child.weight / child.direction.maxCoeff() : 0;
  }

  [[nodiscard]] double time_to_next_event() const {
    double time = kInfinity;
    const auto close = [&](double gap, double speed) {
      if (speed > 0) time = std::min(time, gap / speed);
    };
    for (const std::size_t id : open_) {
      const Vessel& vessel = vessels_[id];
      const Vessel& parent = vessels_[vessel.parent];
      if (vessel.speed == 0) {
        if (!parent.has_free_rider) close(vessel.level() - parent.lowest_level, parent.speed);
        continue;
      }
      if (vessel.is_leaf) close(vessel.demand.maxCoeff() - vessel.held.maxCoeff(), vessel.speed);
      for (int type = 0; type < Vector::SizeAtCompileTime; ++type) {
        close(vessel.maximum[type] - vessel.held[type], vessel.direction[type] * vessel.speed);
        close(vessel.share - vessel.held[type], (vessel.direction[type] - vessel.slope) * vessel.speed);
      }
    }
    return time;
  }

  Vector unit_;
  std::vector<Vessel> vessels_;
  std::vector<std::vector<std::size_t>> children_;  ///< Those that can still grow.
  std::vector<std::size_t> open_;                   ///< Likewise, parents first.
};

}  // namespace

FluidAmounts to_fluid(const Resources& resources) {
  FluidAmounts amounts{};
  std::copy(resources.amounts.begin(), resources.amounts.end(), amounts.begin());
  return amounts;
}

double dominant_share(const FluidAmounts& amounts, const FluidAmounts& total) {
  double share = 0;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (total[type] > 0) share = std::max(share, amounts[type] / total[type]);
  }
  return share;
}

std::vector<FluidAmounts> fluid_shares(std::span<const FluidClaim> claims) { return Filling{claims}.fill(); }

}  // namespace fairway
