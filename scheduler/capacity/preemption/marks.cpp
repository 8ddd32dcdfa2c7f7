#include "scheduler/capacity/preemption/marks.h"

#include <algorithm>

namespace fairway::capacity::preemption {

Millis Marks::warn(const HadoopId& id, Millis now, Millis wait_ms) {
  const auto [mark, is_new] = marked_at_.try_emplace(id, now);
  if (is_new) return now + std::max<Millis>(wait_ms, 1);
  const Millis end = mark->second + wait_ms;
  if (end <= now) marked_at_.erase(mark);
  return end;
}

Millis Marks::expire(Millis now, Millis age_ms) {
  // The next round may set such a mark anew.
  if (std::erase_if(marked_at_, [&](const auto& mark) { return mark.second + age_ms < now; }) > 0) return now;
  Millis next = kForever;
  for (const auto& mark : marked_at_) next = std::min(next, mark.second + age_ms + 1);
  return next;
}

}  // namespace fairway::capacity::preemption
