#include "scheduler/capacity/clock/calendar.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace fairway::capacity {

Calendar::Calendar(Millis heartbeat_ms)
    : period_bits_{static_cast<int>(std::bit_width(static_cast<std::uint64_t>(heartbeat_ms)))}, wheel_(kWheelSlots) {
  filled_slots_.reset(kWheelSlots);
}

void Calendar::add(const Entry& entry) {
  constexpr std::size_t kFirstRoom = 16;
  const std::int64_t period = period_of(entry.time);
  if (period <= open_period_) {
    open_.insert(std::upper_bound(open_.begin(), open_.end(), entry, IsLater{}), entry);
    return;
  }
  next_period_ = std::min(next_period_, period);
  if (std::cmp_greater(period - open_period_, kWheelSlots)) return beyond_.push(entry);
  std::vector<Entry>& entries = wheel_[slot_of(period)];
  if (entries.empty()) {
    entries.reserve(kFirstRoom);
    filled_slots_.set(slot_of(period), true);
  }
  entries.push_back(entry);
}

void Calendar::open_next_period() {
  // No entry on the wheel is earlier, or a whole turn later, so the slot holds no other period.
  open_period_ = next_period_;
  std::vector<Entry> entries = std::exchange(wheel_[slot_of(open_period_)], {});
  filled_slots_.set(slot_of(open_period_), false);
  for (; !beyond_.empty() && period_of(beyond_.top().time) == open_period_; beyond_.pop()) {
    entries.push_back(beyond_.top());
  }
  put_in_order(entries);
  next_period_ = find_next_period();
}

/// Dealing the entries by time into about as many bins leaves little to sort.
void Calendar::put_in_order(const std::vector<Entry>& entries) {
  const int bin_bits = std::min(period_bits_, static_cast<int>(std::bit_width(entries.size())));
  const Millis last_time = ((open_period_ + 1) << period_bits_) - 1;
  const auto bin_of = [&](const Entry& entry) {
    return static_cast<std::size_t>((last_time - entry.time) >> (period_bits_ - bin_bits));
  };
  bin_places_.assign(std::size_t{1} << bin_bits, 0);
  for (const Entry& entry : entries) ++bin_places_[bin_of(entry)];
  std::partial_sum(bin_places_.begin(), bin_places_.end(), bin_places_.begin());
  open_.resize(entries.size());
  for (const Entry& entry : entries) open_[--bin_places_[bin_of(entry)]] = entry;

  for (auto next = open_.begin(); (next = std::is_sorted_until(next, open_.end(), IsLater{})) != open_.end();) {
    const std::size_t bin = bin_of(*next);
    next = bin + 1 < bin_places_.size() ? open_.begin() + bin_places_[bin + 1] : open_.end();
    std::sort(open_.begin() + bin_places_[bin], next, IsLater{});
  }
}

std::int64_t Calendar::find_next_period() const {
  const std::int64_t first_beyond = beyond_.empty() ? kNoPeriod : period_of(beyond_.top().time);
  if (filled_slots_.size() == 0) return first_beyond;
  const auto any = [](std::size_t) { return true; };
  const std::size_t here = slot_of(open_period_);
  std::size_t slot = filled_slots_.find(here, kWheelSlots, any);
  if (slot == kWheelSlots) slot += filled_slots_.find(0, here, any);
  return std::min(first_beyond, open_period_ + static_cast<std::int64_t>(slot - here));
}

}  // namespace fairway::capacity
