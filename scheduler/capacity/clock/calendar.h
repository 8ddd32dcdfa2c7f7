#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "scheduler/capacity/state/moment.h"

namespace fairway::capacity {

/// The heartbeats that must be visited because a container is due, or because a node was woken.
/// Only the nearest period is kept in order; later ones are unsorted lists.
class Calendar {
 public:
  struct Entry {
    Moment moment;
    ContainerId container = kNoId;
    std::uint64_t serial = 0;  ///< Tells the container from a later one in its slot, and orders a node's.
  };

  explicit Calendar(Millis period_ms) : period_ms_{period_ms} {}

  void add(const Entry& entry);
  [[nodiscard]] bool empty() const { return near_.empty() && far_starts_.empty(); }
  /// `kNever` if there is none before `limit`'s period ends.
  Moment first_moment(Moment limit) {
    if (near_.empty() && !far_starts_.empty() && far_starts_.top() <= limit.time) open_next_period();
    return near_.empty() ? kNever : near_.back().moment;
  }
  /// The entry of `first_moment`.
  Entry take_first() {
    const Entry first = near_.back();
    near_.pop_back();
    return first;
  }
  /// The entry that follows the first by `places`, if it is in the same period.
  [[nodiscard]] const Entry* peek(std::size_t places) const {
    return places < near_.size() ? &near_[near_.size() - 1 - places] : nullptr;
  }

 private:
  void open_next_period();

  Millis period_ms_;
  Millis near_end_ = 0;
  std::vector<Entry> near_;                             ///< Latest first.
  std::unordered_map<Millis, std::vector<Entry>> far_;  ///< By the start of the period.
  std::priority_queue<Millis, std::vector<Millis>, std::greater<>> far_starts_;
  // The tasks of a stage start together, so most entries go where the last one went.
  std::vector<Entry>* recent_ = nullptr;
  Millis recent_start_ = 0;
};

}  // namespace fairway::capacity
