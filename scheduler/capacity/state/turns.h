#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "scheduler/capacity/state/amounts.h"

namespace fairway::capacity {

struct Queue;

/// A child's place in its parent's order; lower goes first.
struct Turn {
  std::uint64_t need = 0;
  std::uint64_t tie_rank = 0;
  Queue* queue = nullptr;

  friend bool operator<(const Turn& left, const Turn& right) {
    return left.need != right.need ? left.need < right.need : left.tie_rank < right.tie_rank;
  }
};

/// Turns in order, side by side in memory. Walks serve the front, so a turn leaves from there without moving the rest.
class Turns {
 public:
  [[nodiscard]] const Turn* begin() const { return slots_.data() + first_; }
  [[nodiscard]] const Turn* end() const { return slots_.data() + slots_.size(); }
  [[nodiscard]] std::size_t size() const { return slots_.size() - first_; }

  void clear() {
    slots_.clear();
    first_ = 0;
  }

  void insert(const Turn& turn) {
    if (first_ > size()) slots_.erase(slots_.begin(), slots_.begin() + std::exchange(first_, 0));
    slots_.insert(std::lower_bound(slots_.begin() + first_, slots_.end(), turn), turn);
  }

  void erase(const Turn& turn) {
    if (const auto place = find(turn); size() > kMany && place == slots_.begin() + first_) {
      ++first_;
    } else {
      slots_.erase(place);
    }
  }

  void replace(const Turn& old, const Turn& turn) {
    auto place = find(old);
    // One container moves a queue by a few places, or else past thousands that hold nothing yet.
    if (slots_.end() - place > kMany && place[kMany] < turn) {
      erase(old);
      return insert(turn);
    }
    for (; place + 1 != slots_.end() && place[1] < turn; ++place) place[0] = place[1];
    for (; place != slots_.begin() + first_ && turn < place[-1]; --place) place[0] = place[-1];
    *place = turn;
  }

 private:
  static constexpr std::uint32_t kMany = 16;

  std::vector<Turn>::iterator find(const Turn& turn) {
    const auto front = slots_.begin() + first_;
    return front->queue == turn.queue ? front : std::lower_bound(front, slots_.end(), turn);
  }

  std::vector<Turn> slots_;
  std::uint32_t first_ = 0;
};

}  // namespace fairway::capacity
