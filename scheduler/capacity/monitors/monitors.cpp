#include "scheduler/capacity/monitors/monitors.h"

#include <algorithm>

#include "scheduler/capacity/monitors/queue_monitors.h"
#include "scheduler/capacity/preemption/preemption_monitor.h"

namespace fairway::capacity {

void Monitors::follow_config() {
  std::vector<std::string> names = monitor_names(state_);
  std::sort(names.begin(), names.end());
  std::erase_if(running_,
                [&](const Running& old) { return !std::binary_search(names.begin(), names.end(), old.name); });
  for (const std::string& name : names) {
    if (std::any_of(running_.begin(), running_.end(), [&](const Running& old) { return old.name == name; })) continue;
    auto monitor = name == kPreemptionMonitorName ? make_preemption_monitor(state_) : make_queue_monitor(state_, name);
    if (monitor) running_.push_back({name, std::move(monitor), state_.ledger.now()});
  }
}

Millis Monitors::first_round_from(const Running& running, Millis time) {
  if (time <= running.next_round) return running.next_round;
  if (time >= kForever) return kForever;
  const Millis interval = std::max<Millis>(running.monitor->interval_ms(), 1);
  return running.next_round + (time - running.next_round + interval - 1) / interval * interval;
}

Millis Monitors::next_round_time(Millis timer) {
  const Moment now = state_.clock.now();
  Millis earliest = kForever;
  for (std::size_t index = 0; index < running_.size(); ++index) {
    Running& running = running_[index];
    // The rounds of a millisecond come before its heartbeats.
    running.next_round = first_round_from(running, now.node == 0 ? now.time : now.time + 1);
    const bool is_idle = state_.news.skips && running.idle_at == state_.news.changes;
    const Millis time = is_idle ? first_round_from(running, std::min(running.idle_until, timer)) : running.next_round;
    if (time < earliest) {
      earliest = time;
      next_ = index;
    }
  }
  return earliest;
}

void Monitors::run_round() {
  const Millis now = state_.clock.now().time;
  state_.ledger.advance_clock(now);
  for (std::size_t index = 0; index < next_; ++index) {
    running_[index].next_round = first_round_from(running_[index], now + 1);
  }
  Running& running = running_[next_];
  running.idle_at = state_.news.changes;
  running.idle_until = running.monitor->run_round(state_);
  running.next_round = now + std::max<Millis>(running.monitor->interval_ms(), 1);
  ++rounds_;
}

Millis Monitors::longest_pause_ms() const {
  Millis longest = 0;
  for (const Running& running : running_) longest = std::max(longest, running.monitor->longest_pause_ms());
  return longest;
}

}  // namespace fairway::capacity
