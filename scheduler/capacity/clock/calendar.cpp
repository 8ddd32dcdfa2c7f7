#include "scheduler/capacity/clock/calendar.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace fairway::capacity {
namespace {

constexpr auto kLatestFirst = [](const Calendar::Entry& left, const Calendar::Entry& right) {
  return std::tie(left.moment.time, left.moment.node, left.serial) >
         std::tie(right.moment.time, right.moment.node, right.serial);
};

}  // namespace

void Calendar::add(const Entry& entry) {
  const Millis time = entry.moment.time;
  if (time < near_end_) {
    near_.insert(std::upper_bound(near_.begin(), near_.end(), entry, kLatestFirst), entry);
    return;
  }
  if (recent_ == nullptr || time < recent_start_ || time >= recent_start_ + period_ms_) {
    recent_start_ = time - time % period_ms_;
    recent_ = &far_[recent_start_];
    if (recent_->empty()) far_starts_.push(recent_start_);
  }
  recent_->push_back(entry);
}

void Calendar::open_next_period() {
  near_end_ = far_starts_.top() + period_ms_;
  near_ = std::move(far_.extract(far_starts_.top()).mapped());
  far_starts_.pop();
  recent_ = nullptr;
  std::sort(near_.begin(), near_.end(), kLatestFirst);
}

}  // namespace fairway::capacity
