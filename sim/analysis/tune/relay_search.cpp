// The guided search is quickest where a plain remedy works, and in large trees. CMA-ES is quicker at balancing a few
// queues against each other. So in a small space they take turns: CMA-ES goes on from the guided search's best config,
// and the guided search starts afresh.

#include <algorithm>

#include "sim/analysis/tune/strategy.h"

namespace fairway {
namespace {

constexpr std::size_t kMostKnobs = 40;
constexpr int kOpeningBatches = 2;
constexpr int kFirstTurn = 6;  ///< In batches. Later turns are longer.

class RelaySearch final : public Strategy {
 public:
  explicit RelaySearch(const StrategySetup& setup)
      : start_{setup.start},
        setup_{setup.space, setup.hints, start_, setup.draws},
        best_{setup.start},
        runner_{make_guided_search(setup)} {}

  std::vector<Point> propose(std::size_t count) override { return runner_->propose(count); }

  void learn(const std::vector<Scored>& scored) override {
    runner_->learn(scored);
    const Scored& leader = *std::ranges::min_element(scored, {}, &Scored::cost);
    if (leader.cost() < best_.cost()) best_ = leader;
    if (--batches_left_ > 0) return;
    is_guided_ = !is_guided_;
    if (is_guided_) {
      best_ = setup_.start;
      runner_ = make_guided_search(setup_);
      turn_ += turn_ / 2;
      batches_left_ = turn_ / 2;
    } else {
      runner_ = make_cma_es({setup_.space, setup_.hints, best_, setup_.draws});
      batches_left_ = turn_;
    }
  }

 private:
  Scored start_;  ///< A copy, since the caller's moves on.
  StrategySetup setup_;
  Scored best_;
  std::unique_ptr<Strategy> runner_;
  bool is_guided_ = true;
  int turn_ = kFirstTurn;
  int batches_left_ = kOpeningBatches;
};

}  // namespace

std::unique_ptr<Strategy> make_relay_search(const StrategySetup& setup) {
  return setup.space.numeric_knobs().size() > kMostKnobs ? make_guided_search(setup)
                                                         : std::make_unique<RelaySearch>(setup);
}

}  // namespace fairway
