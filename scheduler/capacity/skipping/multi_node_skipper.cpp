#include <algorithm>

#include "scheduler/capacity/allocation/multi_node.h"
#include "scheduler/capacity/skipping/counter_log.h"
#include "scheduler/capacity/skipping/pass_skipper.h"
#include "scheduler/capacity/skipping/stored_limits.h"

namespace fairway::capacity {
namespace {

/// An offer is a visit to a partition, of one round or more. A round that only moves counters makes its partition
/// quiet, and the log of that round stands in for those after it.
class MultiNodeSkipper final : public PassSkipper {
 public:
  explicit MultiNodeSkipper(State& state) : PassSkipper{state}, placement_{state}, watches_(state.partition_count()) {}

 private:
  struct Watch {
    SlotSet slots;
    std::int64_t rounds_per_visit = 1;
    CounterLog log;
    std::int64_t logged_at = -1;  ///< The count of changes.
    std::int64_t quiet_rounds = 0;
    bool examined_apps = false;
  };

  /// Partitions are numbered in the order of their names.
  [[nodiscard]] std::vector<NodeId> choose_slots(std::vector<NodeId> live) const override {
    if (state_.has(Difference::kRoundPerNode)) return live;
    const auto partition_of = [&](NodeId node) { return std::uint32_t{state_.partition_of(node)}; };
    std::ranges::stable_sort(live, {}, partition_of);
    const auto are_together = [&](NodeId left, NodeId right) { return partition_of(left) == partition_of(right); };
    live.erase(std::unique(live.begin(), live.end(), are_together), live.end());
    return live;
  }

  void slots_changed() override {
    placement_.survey_nodes();
    for (PartitionId partition = 0; partition < watches_.size(); ++partition) {
      watches_[partition].slots.reset(passes_.slot_count());
      if (state_.has(Difference::kOneRoundPerPartition)) continue;
      watches_[partition].rounds_per_visit = placement_.node_count(partition);
    }
    for (std::size_t slot = 0; slot < passes_.slot_count(); ++slot) {
      watches_[state_.partition_of(passes_.node_at(slot))].slots.set(slot, true);
    }
    state_.note_change();
  }

  void node_changed(NodeId node) override { placement_.node_changed(node); }

  [[nodiscard]] bool is_quiet(const Watch& watch) const { return watch.logged_at == state_.news.changes; }

  [[nodiscard]] bool is_contested() const {
    return are_limits_contested(state_, [&](PartitionId partition) { return watches_[partition].examined_apps; });
  }

  [[nodiscard]] Place first_needed(Place end) const override {
    const Place here = passes_.place();
    for (const Watch& watch : watches_) {
      if (watch.slots.size() == 0) continue;
      const std::int64_t laps =
          is_quiet(watch) ? watch.quiet_rounds / (watch.rounds_per_visit * watch.slots.size()) : 0;
      if (laps == 0) {
        end = passes_.find(watch.slots, end);
      } else if (laps <= end.lap_start - here.lap_start) {
        end = std::min(end, Place{here.lap_start + laps, here.slot});
      }
    }
    return end;
  }

  std::vector<Place> skip_to(Place end) override {
    const bool contested = is_contested();
    std::vector<Place> last_visits;
    for (Watch& watch : watches_) {
      std::int64_t visits = passes_.count(watch.slots, end);
      if (contested && visits > 0) {
        last_visits.push_back(passes_.find_last(watch.slots, end));
        --visits;
      }
      skip_rounds(watch, visits * watch.rounds_per_visit);
    }
    std::ranges::sort(last_visits);
    return last_visits;
  }

  void offer(NodeId node) override {
    const PartitionId partition = state_.partition_of(node);
    Watch& watch = watches_[partition];
    for (std::int64_t left = watch.rounds_per_visit; left > 0; --left) {
      if (is_quiet(watch)) {
        const std::int64_t skipped = std::min(watch.quiet_rounds, is_contested() ? left - 1 : left);
        skip_rounds(watch, skipped);
        left -= skipped;
        if (left == 0) return;
        if (watch.quiet_rounds == 0) state_.note_change();
      }
      run_round(partition, watch);
    }
  }

  static void skip_rounds(Watch& watch, std::int64_t rounds) {
    if (rounds == 0) return;
    watch.log.repeat(rounds);
    watch.quiet_rounds -= rounds;
  }

  /// At least so many.
  [[nodiscard]] std::int64_t rounds_before(Millis time, const Watch& watch) const {
    if (time >= kForever) return INT64_MAX;
    const std::int64_t laps = passes_.place_of({time, 0}).lap_start - passes_.place_of(state_.clock.now()).lap_start;
    return std::clamp<std::int64_t>(laps - 1, 0, INT32_MAX) * watch.rounds_per_visit * watch.slots.size();
  }

  void run_round(PartitionId partition, Watch& watch) {
    News& news = state_.news;
    const std::int64_t changes = news.changes;
    const bool was_quiet = is_quiet(watch);
    watch.log.begin();
    news.log = &watch.log;
    news.trace->examined_apps = false;
    const AskState* const refused = placement_.run_round(partition);
    news.log = nullptr;
    watch.examined_apps = news.trace->examined_apps;

    std::int64_t repeats = news.skips && news.changes == changes ? watch.log.finish(state_) : 0;
    // A refused proposal ends every walk, but only while a gang's kept room lets it be made.
    if (refused != nullptr && state_.gangs != nullptr) {
      repeats = std::min(repeats, rounds_before(state_.gangs->lets_in_until(*refused), watch));
    }
    watch.quiet_rounds = was_quiet ? std::min(repeats, watch.quiet_rounds - 1) : repeats;
    if (repeats > 0) {
      watch.logged_at = changes;
    } else {
      state_.note_change();
    }
  }

  MultiNodePlacement placement_;
  std::vector<Watch> watches_;  ///< By partition.
};

}  // namespace

std::unique_ptr<Skipper> make_multi_node_skipper(State& state) { return std::make_unique<MultiNodeSkipper>(state); }

}  // namespace fairway::capacity
