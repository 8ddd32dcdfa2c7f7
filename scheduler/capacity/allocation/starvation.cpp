#include "scheduler/capacity/allocation/starvation.h"

#include <algorithm>

#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway::capacity {
namespace {

/// Hadoop's counter stops here.
constexpr std::int64_t kMostRetries = INT32_MAX;

/// Large containers earn extra reservations slowly, since those cost the cluster most.
float earning_rate(const State& state, const AskState& ask) {
  const Resources& largest = ask.app->queue->config->maximum_allocation;
  const float above_minimum = state.calculator.ratio(largest - state.config.minimum_allocation, largest);
  return 1.0F - std::min(state.calculator.ratio(ask.size, largest), above_minimum);
}

bool earns_another(const AskState& ask, float rate, std::int64_t failed_retries) {
  const std::int64_t reserved = std::ssize(ask.reservations);
  const auto retries = static_cast<float>(std::min(failed_retries, kMostRetries));
  const std::int64_t earned = reserved == 0 ? 0 : java_int(retries / static_cast<float>(reserved) * rate);
  return earned + ask.count > reserved;
}

Moment end_of_refusal(const State& state, const AskState& ask, float rate) {
  std::int64_t too_few = ask.failed_retries;
  std::int64_t enough = too_few + 1;
  for (; !earns_another(ask, rate, enough); enough *= 2) {
    if (enough >= kMostRetries) return kNever;
    too_few = enough;
  }
  while (enough - too_few > 1) {
    const std::int64_t middle = too_few + (enough - too_few) / 2;
    (earns_another(ask, rate, middle) ? enough : too_few) = middle;
  }
  return retry_reaching(state, ask, enough);
}

}  // namespace

bool may_take_another_after(const State& state, const AskState& ask, std::int64_t failed_retries) {
  return earns_another(ask, earning_rate(state, ask), failed_retries);
}

bool has_starved(const State& state, AskState& ask, WalkTrace& trace) {
  if (!skips_retries(state, ask)) return may_take_another_after(state, ask, ask.failed_retries);
  if (ask.cannot_starve_before <= state.clock.now()) {
    const float rate = earning_rate(state, ask);
    if (earns_another(ask, rate, ask.failed_retries)) return true;
    count_skipped_retries(state, ask);
    if (earns_another(ask, rate, ask.failed_retries)) return true;
    ask.cannot_starve_before = end_of_refusal(state, ask, rate);
  }
  trace.holds_until = std::min(trace.holds_until, ask.cannot_starve_before);
  return false;
}

}  // namespace fairway::capacity
