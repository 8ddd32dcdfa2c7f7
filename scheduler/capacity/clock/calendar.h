#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>
#include <tuple>
#include <vector>

#include "scheduler/capacity/clock/slot_set.h"
#include "scheduler/capacity/state/moment.h"

namespace fairway::capacity {

/// The heartbeats that must be visited because a container is due, or because a node was woken.
/// Only the open period is kept in order. The periods after it are unsorted lists on a wheel, and what lies beyond the
/// wheel waits in a heap.
class Calendar {
 public:
  struct Entry {
    Millis time = 0;
    NodeId node = 0;
    ContainerId container = kNoId;
    std::uint64_t serial = 0;  ///< Tells the container from a later one in its slot, and orders a node's.

    [[nodiscard]] Moment moment() const { return {time, node}; }
  };

  explicit Calendar(Millis heartbeat_ms);

  void add(const Entry& entry);
  [[nodiscard]] bool empty() const { return open_.empty() && next_period_ == kNoPeriod; }
  /// `kNever` if there is none before `limit`'s period ends.
  Moment first_moment(Moment limit) {
    if (open_.empty() && next_period_ <= period_of(limit.time)) open_next_period();
    return open_.empty() ? kNever : open_.back().moment();
  }
  /// The entry of `first_moment`.
  Entry take_first() {
    const Entry first = open_.back();
    open_.pop_back();
    return first;
  }
  /// The entry that follows the first by `places`, if it is in the same period.
  [[nodiscard]] const Entry* peek(std::size_t places) const {
    return places < open_.size() ? &open_[open_.size() - 1 - places] : nullptr;
  }

 private:
  struct IsLater {
    bool operator()(const Entry& left, const Entry& right) const {
      return std::tie(left.time, left.node, left.serial) > std::tie(right.time, right.node, right.serial);
    }
  };
  static constexpr std::int64_t kNoPeriod = INT64_MAX;
  static constexpr std::size_t kWheelSlots = 2048;

  [[nodiscard]] std::int64_t period_of(Millis time) const { return time >> period_bits_; }
  static std::size_t slot_of(std::int64_t period) { return static_cast<std::size_t>(period) % kWheelSlots; }
  void open_next_period();
  void put_in_order(const std::vector<Entry>& entries);
  [[nodiscard]] std::int64_t find_next_period() const;

  int period_bits_;  ///< A period lasts about one heartbeat interval.
  std::int64_t open_period_ = -1;
  std::int64_t next_period_ = kNoPeriod;  ///< The first after it that has an entry.
  std::vector<Entry> open_;               ///< Latest first.
  std::vector<std::vector<Entry>> wheel_;
  SlotSet filled_slots_;
  std::priority_queue<Entry, std::vector<Entry>, IsLater> beyond_;
  std::vector<std::uint32_t> bin_places_;
};

}  // namespace fairway::capacity
