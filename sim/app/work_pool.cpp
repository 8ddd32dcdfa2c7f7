#include "sim/app/work_pool.h"

#include <algorithm>
#include <utility>

namespace fairway {
namespace {

/// The default of `spark.dynamicAllocation.schedulerBacklogTimeout`.
constexpr Millis kRampIntervalMs = 1000;

}  // namespace

WorkPool::WorkPool(AppHost& host, const StageSpec& spec, int first_ask)
    : host_{host},
      slice_ms_{spec.elastic ? spec.elastic->task : std::max<Millis>(1, spec.duration)},
      idle_timeout_ms_{spec.reuse ? ElasticSpec{}.idle_timeout : 0},
      max_count_{spec.count},
      first_ask_{spec.count},
      whole_slices_{spec.count} {
  if (!spec.elastic) return;
  idle_timeout_ms_ = spec.elastic->idle_timeout;
  min_count_ = spec.elastic->min_count;
  first_ask_ = std::clamp(first_ask, min_count_, max_count_);
  whole_slices_ = spec.elastic->work / slice_ms_;
  remainder_ms_ = spec.elastic->work % slice_ms_;
  remainder_is_pending_ = remainder_ms_ > 0;
}

void WorkPool::open() {
  catch_up();
  is_open_ = true;
  ask_is_stale_ = true;
  allowance_ = std::max(first_ask_, held());
  ramp_step_ = 1;
  next_ramp_ = allowance_ < max_count_ ? host_.now() + kRampIntervalMs : kForever;
  employ_idle();
}

void WorkPool::begin(ContainerId container) {
  catch_up();
  std::erase(launching_, container);
  ask_is_stale_ = true;
  employ(container, host_.now());
}

bool WorkPool::inherit(ContainerId container) {
  if (held() == max_count_) return false;
  idle_.push_back({container, host_.now()});
  return true;
}

void WorkPool::lose(ContainerId container, Waste::Kind kind) {
  catch_up();
  ask_is_stale_ = true;
  if (const auto busy = std::ranges::find(busy_, container, &Busy::container); busy != busy_.end()) {
    host_.note_waste({container, kind, host_.now() - busy->start});
    remainder_is_pending_ = remainder_is_pending_ || busy->has_remainder;
    whole_slices_ += busy->has_remainder ? 0 : 1;
    busy_.erase(busy);
    employ_idle();
  } else {
    drop(container);
  }
}

void WorkPool::drop(ContainerId container) {
  catch_up();
  if (const auto idle = std::ranges::find(idle_, container, &Idle::container); idle != idle_.end()) {
    host_.note_waste({container, Waste::Kind::kIdle, host_.now() - idle->since});
    idle_.erase(idle);
  }
  std::erase(launching_, container);
}

// It has taken one slice after another since the pool last caught up, unless there were none left.
WorkUnderWay WorkPool::work_of(ContainerId container) const {
  const auto busy = std::ranges::find(busy_, container, &Busy::container);
  if (busy == busy_.end()) return {};
  const Millis since = busy->end < kForever ? busy->start : kForever;
  if (busy->end > host_.now()) return {since, host_.now() - busy->start};
  return {since, pending() > 0 ? (host_.now() - busy->end) % slice_ms_ : 0};
}

std::vector<ContainerId> WorkPool::review() {
  catch_up();
  ramp_up();
  std::vector<ContainerId> surplus;
  if (is_done()) return surplus;
  while (!idle_.empty() && held() > min_count_ && idle_.front().since + idle_timeout_ms_ <= host_.now()) {
    surplus.push_back(take_longest_idle());
  }
  return surplus;
}

std::optional<int> WorkPool::take_ask() {
  if (!std::exchange(ask_is_stale_, false)) return std::nullopt;
  const std::int64_t for_backlog = std::min(allowance_ - held(), pending() - std::ssize(launching_));
  return static_cast<int>(std::max<std::int64_t>({0, min_count_ - held(), for_backlog}));
}

Millis WorkPool::next_review() const {
  Millis next = next_ramp_;
  if (held() > min_count_ && !idle_.empty()) next = std::min(next, idle_.front().since + idle_timeout_ms_);
  if (busy_.empty()) return next;
  if (pending() == 0) {
    if (held() > min_count_) next = std::min(next, busy_.front().end + idle_timeout_ms_);
    return std::min(next, busy_.back().end);
  }
  // The containers take slices in turn, so it is known which of them takes the last.
  const std::int64_t laps = (pending() - 1) / std::ssize(busy_);
  if (laps > kForever / slice_ms_) return next;
  return std::min(next, busy_[static_cast<std::size_t>(pending() - 1) % busy_.size()].end + laps * slice_ms_);
}

StageWork::Leftovers WorkPool::close() {
  Leftovers leftovers{.others = std::exchange(launching_, {})};
  while (!idle_.empty()) leftovers.reusable.push_back(take_longest_idle());
  return leftovers;
}

void WorkPool::catch_up() {
  const Millis now = host_.now();
  if (busy_.empty() || busy_.front().end > now) return;
  host_.note_progress();
  skip_whole_laps(now);
  while (!busy_.empty() && busy_.front().end <= now) {
    const Busy done = busy_.front();
    busy_.pop_front();
    employ(done.container, done.end);
  }
}

/// Leaves at least one slice, so that `employ` sees the pool run dry.
void WorkPool::skip_whole_laps(Millis now) {
  const std::int64_t laps = std::min((now - busy_.front().end) / slice_ms_, (whole_slices_ - 1) / std::ssize(busy_));
  if (laps <= 0) return;
  whole_slices_ -= laps * std::ssize(busy_);
  for (Busy& busy : busy_) busy = {busy.container, busy.end + laps * slice_ms_, busy.end + (laps - 1) * slice_ms_};
}

void WorkPool::employ(ContainerId container, Millis time) {
  if (pending() == 0) {
    idle_.push_back({container, time});
    return;
  }
  if (whole_slices_ > 0) {
    --whole_slices_;
    busy_.push_back({container, std::min(kForever, time + slice_ms_), time});
  } else {
    remainder_is_pending_ = false;
    const Millis end = time + remainder_ms_;
    busy_.insert(std::ranges::upper_bound(busy_, end, {}, &Busy::end), {container, end, time, true});
  }
  if (pending() == 0) ask_is_stale_ = true;
}

void WorkPool::employ_idle() {
  while (is_open_ && pending() > 0 && !idle_.empty()) employ(take_longest_idle(), host_.now());
}

ContainerId WorkPool::take_longest_idle() {
  const Idle idle = idle_.front();
  idle_.pop_front();
  host_.note_waste({idle.container, Waste::Kind::kIdle, host_.now() - idle.since});
  return idle.container;
}

void WorkPool::ramp_up() {
  if (next_ramp_ > host_.now()) return;
  allowance_ = std::min<std::int64_t>(max_count_, allowance_ + ramp_step_);
  ramp_step_ *= 2;
  next_ramp_ = allowance_ < max_count_ ? host_.now() + kRampIntervalMs : kForever;
  ask_is_stale_ = true;
}

}  // namespace fairway
