#pragma once

// A stable sort that asks its questions in the order that Java's does.
//
// Hadoop sorts containers by queue priority and then by age, which is no true order once three queues are involved: a
// may go before b, b before c, and c before a. The outcome then depends on the algorithm.

#include <algorithm>
#include <cstddef>

namespace fairway::capacity::preemption {

/// Takes the leading run as it is, or reversed, and inserts the other items by bisection.
template <class Iterator, class Before>
void sort_short_list(Iterator first, Iterator last, Before before) {
  if (last - first < 2) return;
  const bool descends = before(first[1], first[0]);
  Iterator next = first + 2;
  while (next != last && before(*next, *(next - 1)) == descends) ++next;
  if (descends) std::reverse(first, next);
  for (; next != last; ++next) {
    Iterator low = first;
    for (Iterator high = next; low < high;) {
      const Iterator middle = low + (high - low) / 2;
      if (before(*next, *middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    std::rotate(low, next, next + 1);
  }
}

/// From 32 items on, Java merges runs in a way of its own, and the results agree only where the order has no cycle.
template <class Iterator, class Before>
void java_sort(Iterator first, Iterator last, Before before) {
  constexpr std::ptrdiff_t kShortestMerged = 32;
  if (last - first < kShortestMerged) {
    sort_short_list(first, last, before);
    return;
  }
  const Iterator middle = first + (last - first) / 2;
  java_sort(first, middle, before);
  java_sort(middle, last, before);
  std::inplace_merge(first, middle, last, before);
}

}  // namespace fairway::capacity::preemption
