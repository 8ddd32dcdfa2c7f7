// Does what an operator would: eases the limits of the queues whose targets are missed, moves capacity to them from
// siblings that are doing well, and holds back queues that use much. It keeps what helped, and joins several such
// changes. When nothing helps, the missed targets gain weight, so that the search trades its way out of the corner.

#include <algorithm>
#include <cmath>

#include "sim/analysis/tune/strategy.h"

namespace fairway {
namespace {

using Kind = Knob::Kind;

/// Hints can mislead, so this share of moves ignores them.
constexpr double kBlindShare = 0.1;
constexpr double kRemedyShare = 0.3;
constexpr double kWeightGrowth = 1.4;
constexpr int kFirstPatience = 6;

class GuidedSearch final : public Strategy {
 public:
  explicit GuidedSearch(const StrategySetup& setup)
      : space_{setup.space},
        hints_{setup.hints},
        draws_{setup.draws},
        start_{setup.start},
        current_{setup.start},
        weights_(setup.start.costs.size(), 1) {}

  std::vector<Point> propose(std::size_t count) override {
    std::vector<Point> points = std::exchange(follow_ups_, {});
    points.resize(std::min(points.size(), count / 2));
    while (record_ == HUGE_VAL && points.size() < count * 3 / 4) points.push_back(opening_move());
    while (points.size() < count) {
      // Large trees miss many targets at once, and most are independent, so one run can try several remedies.
      const auto missed = std::ranges::count_if(current_.costs, [](double cost) { return cost > 0; });
      Point point = current_.point;
      for (std::int64_t moves = 1 + draws_.below(missed + 1); moves > 0; --moves) move(point);
      points.push_back(std::move(point));
    }
    return points;
  }

  void learn(const std::vector<Scored>& scored) override {
    std::vector<Scored> ranked = scored;
    std::ranges::stable_sort(ranked, {}, [&](const Scored& each) { return weighted(each); });
    const double before = weighted(current_);
    Point joined = ranked.front().point;
    for (std::size_t rank = 1; rank < ranked.size() && weighted(ranked[rank]) < before; ++rank) {
      for (std::size_t index = 0; index < joined.size(); ++index) {
        if (joined[index] == current_.point[index]) joined[index] = ranked[rank].point[index];
      }
      follow_ups_.push_back(joined = space_.settled(joined));
    }
    std::ranges::reverse(follow_ups_);
    for (const Scored& each : ranked) {
      if (overshoots(each)) follow_ups_.push_back(part_way_to(each.point));
    }
    // A tie is taken too: where two limits bind, easing the first shows no gain.
    if (weighted(ranked.front()) <= before) current_ = ranked.front();
    if (weighted(current_) > before * 0.98) stress_missed_targets();
    idle_batches_ = current_.cost() < record_ * 0.9 ? 0 : idle_batches_ + 1;
    if (idle_batches_ == 0) record_ = current_.cost();
    if (idle_batches_ >= patience_) start_again();
  }

 private:
  /// With more patience each time, since a hard case needs a long climb.
  void start_again() {
    current_ = start_;
    std::ranges::fill(weights_, 1);
    follow_ups_.clear();
    record_ = HUGE_VAL;
    patience_ += patience_ / 2;
  }

  [[nodiscard]] double weighted(const Scored& scored) const {
    return std::inner_product(weights_.begin(), weights_.end(), scored.costs.begin(), 0.0);
  }

  void stress_missed_targets() {
    for (std::size_t target = 0; target < weights_.size(); ++target) {
      const double weight = weights_[target];
      weights_[target] =
          current_.costs[target] > 0 ? std::min(weight * kWeightGrowth, 1e3) : std::max(weight * 0.9, 1.0);
    }
  }

  bool chance(double share) { return draws_.uniform() < share; }
  template <class Item>
  const Item& any_of(const std::vector<Item>& items) {
    return items[draws_.below(std::ssize(items))];
  }

  /// Every plain remedy at once, for every missed target. Shrinking takes back what was not needed.
  Point opening_move() {
    Point point = current_.point;
    for (std::size_t index = 0; index < hints_.targets.size(); ++index) {
      const SearchHints::Target& target = hints_.targets[index];
      if (current_.costs[index] == 0 || target.leaves.empty()) continue;
      const std::string& leaf = any_of(target.leaves);
      ease_limits(leaf, target.wants_more, point);
      if (chance(0.5)) restrain_another(leaf, target.wants_more, point);
      if (target.wants_more && chance(0.5)) cap_borrowing(leaf, point);
    }
    return point;
  }

  /// A queue that is free to borrow all that is idle makes the others wait.
  void cap_borrowing(const std::string& leaf, Point& point) {
    for (const std::size_t index : space_.free_knobs()) {
      const Knob& knob = space_.knobs()[index];
      if (knob.queue == leaf && knob.kind == Kind::kMaximum && room(index, true, point) == 0) turn(index, false, point);
    }
  }

  /// A change that meets one target by missing another may only have gone too far.
  [[nodiscard]] bool overshoots(const Scored& tried) const {
    bool gains = false;
    bool loses = false;
    for (std::size_t target = 0; target < tried.costs.size(); ++target) {
      gains = gains || (current_.costs[target] > 0 && tried.costs[target] == 0);
      loses = loses || (current_.costs[target] == 0 && tried.costs[target] > 0);
    }
    return gains && loses;
  }

  Point part_way_to(Point point) {
    const double part = 0.25 + 0.5 * draws_.uniform();
    for (std::size_t index = 0; index < point.size(); ++index) {
      point[index] = static_cast<int>(std::lround(std::lerp(current_.point[index], point[index], part)));
    }
    return space_.settled(point);
  }

  void ease_limits(const std::string& leaf, bool up, Point& point) {
    for (const std::size_t index : space_.free_knobs()) {
      const Knob& knob = space_.knobs()[index];
      if (is_within(leaf, knob.queue) && is_ceiling(knob)) turn(index, up, point);
    }
  }

  static bool is_ceiling(const Knob& knob) {
    return knob.kind != Kind::kCapacity && knob.kind != Kind::kMinimumUserLimit && knob.kind != Kind::kChoice;
  }

  void move(Point& point) {
    const SearchHints::Target& target = hints_.targets[draws_.weighted(current_.costs)];
    if (!target.remedies.empty() && chance(kRemedyShare)) {
      point = space_.with(point, any_of(target.remedies));
      return;
    }
    if (target.leaves.empty() || chance(kBlindShare)) return turn(any_of(space_.free_knobs()), chance(0.5), point);
    const std::string& leaf = any_of(target.leaves);
    if (chance(0.25)) return restrain_another(leaf, target.wants_more, point);

    const bool eases_all = chance(0.35);
    std::vector<std::size_t> own;
    for (const std::size_t index : space_.free_knobs()) {
      const Knob& knob = space_.knobs()[index];
      if (!is_within(leaf, knob.queue) || (knob.kind == Kind::kChoice && !chance(kBlindShare))) continue;
      if (room(index, rises(knob, target.wants_more), point) > 0) own.push_back(index);
    }
    if (eases_all) ease_limits(leaf, target.wants_more, point);
    if (own.empty() || (eases_all && chance(0.5))) return;
    const std::size_t index = any_of(own);
    turn(index, rises(space_.knobs()[index], target.wants_more), point);
  }

  /// A lower minimum user limit lets more users in.
  static bool rises(const Knob& knob, bool wants_more) { return wants_more != (knob.kind == Kind::kMinimumUserLimit); }

  [[nodiscard]] int room(std::size_t index, bool up, const Point& point) const {
    return up ? space_.knobs()[index].highest - point[index] : point[index] - space_.knobs()[index].lowest;
  }

  /// Lowers a limit of a queue that does not hold `leaf`, the likelier the more it uses.
  void restrain_another(const std::string& leaf, bool down, Point& point) {
    std::vector<double> odds;
    for (const std::size_t index : space_.free_knobs()) {
      const Knob& knob = space_.knobs()[index];
      const auto share = hints_.shares.find(knob.queue);
      const bool suits = !is_within(leaf, knob.queue) && share != hints_.shares.end() &&
                         room(index, !down, point) > 0 && is_ceiling(knob);
      odds.push_back(suits ? (share->second + 0.01) * (knob.kind == Kind::kMaximum ? 3 : 1) : 1e-9);
    }
    const std::size_t index = space_.free_knobs()[draws_.weighted(odds)];
    if (!chance(0.4)) return turn(index, !down, point);
    // All the way, which leaves a borrower just its guarantee.
    point[index] += (down ? -1 : 1) * room(index, !down, point);
    point = space_.settled(point, index);
  }

  int steps_within(int most) { return static_cast<int>(std::ceil(most * draws_.uniform())); }

  void turn(std::size_t index, bool up, Point& point) {
    const int way = up ? 1 : -1;
    std::vector<std::size_t> partners = space_.family_of(index);
    std::erase_if(partners, [&](std::size_t other) { return other == index || room(other, !up, point) == 0; });
    if (partners.empty() || chance(0.3)) {
      point[index] += way * steps_within(room(index, up, point));
    } else {
      std::vector<double> odds;
      odds.reserve(partners.size());
      for (const std::size_t other : partners) odds.push_back(room(other, !up, point) * (is_missing(other) ? 0.2 : 1));
      const std::size_t partner = partners[draws_.weighted(odds)];
      const int steps = steps_within(std::min(room(index, up, point), room(partner, !up, point)));
      point[index] += way * steps;
      point[partner] -= way * steps;
    }
    point = space_.settled(point, index);
  }

  /// Whether a missed target has apps in the knob's queue.
  [[nodiscard]] bool is_missing(std::size_t index) const {
    const auto holds = [&](const std::string& leaf) { return is_within(leaf, space_.knobs()[index].queue); };
    for (std::size_t target = 0; target < hints_.targets.size(); ++target) {
      if (current_.costs[target] > 0 && std::ranges::any_of(hints_.targets[target].leaves, holds)) return true;
    }
    return false;
  }

  const Space& space_;
  const SearchHints& hints_;
  Draws& draws_;
  Scored start_;
  Scored current_;
  std::vector<double> weights_;
  std::vector<Point> follow_ups_;  ///< Unions of changes that helped, largest first; then milder changes.
  double record_ = HUGE_VAL;       ///< The least cost since the last start.
  int idle_batches_ = 0;
  int patience_ = kFirstPatience;
};

}  // namespace

std::unique_ptr<Strategy> make_guided_search(const StrategySetup& setup) {
  return std::make_unique<GuidedSearch>(setup);
}

}  // namespace fairway
