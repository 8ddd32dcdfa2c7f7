#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace fairway::capacity::preemption {

/// A binary heap that lets tied items out in the order that Java's does. The standard heap leaves that order open, and
/// it decides which of two equally needy queues is served first. `Compare` gives a negative, zero or positive number.
template <class Item, class Compare>
class JavaHeap {
 public:
  explicit JavaHeap(Compare compare = {}) : compare_{std::move(compare)} {}

  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] const Item& top() const { return items_.front(); }
  /// In the heap's own layout.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  void push(Item item) {
    std::size_t hole = items_.size();
    items_.push_back(item);
    for (; hole > 0 && compare_(item, items_[(hole - 1) / 2]) < 0; hole = (hole - 1) / 2) {
      items_[hole] = items_[(hole - 1) / 2];
    }
    items_[hole] = item;
  }

  Item pop() {
    const Item first = items_.front();
    const Item last = items_.back();
    items_.pop_back();
    if (items_.empty()) return first;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < items_.size(); child = 2 * hole + 1) {
      if (child + 1 < items_.size() && compare_(items_[child], items_[child + 1]) > 0) ++child;
      if (compare_(last, items_[child]) <= 0) break;
      items_[hole] = items_[child];
      hole = child;
    }
    items_[hole] = last;
    return first;
  }

 private:
  Compare compare_;
  std::vector<Item> items_;
};

}  // namespace fairway::capacity::preemption
