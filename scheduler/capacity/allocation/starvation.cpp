#include "scheduler/capacity/allocation/starvation.h"

#include <algorithm>

#include "scheduler/resource/java_numbers.h"

namespace fairway::capacity {
namespace {

/// Hadoop's counter stops here.
constexpr std::int64_t kMostRetries = INT32_MAX;

/// Large containers earn extra reservations slowly, since those cost the cluster most.
float earning_rate(const State& state, const AskState& ask) {
  const Amounts largest = ask.app->queue->config->maximum_allocation;
  const float above_minimum = state.calculator.ratio(largest - state.config.minimum_allocation, largest);
  return 1.0F - std::min(state.calculator.ratio(ask.size, largest), above_minimum);
}

bool earns_another(const AskState& ask, float rate, std::int64_t failed_retries) {
  const std::int64_t reserved = std::ssize(ask.reservations);
  const auto retries = static_cast<float>(std::min(failed_retries, kMostRetries));
  const std::int64_t earned = reserved == 0 ? 0 : java_int(retries / static_cast<float>(reserved) * rate);
  return earned + ask.count > reserved;
}

}  // namespace

bool may_take_another_after(const State& state, const AskState& ask, std::int64_t failed_retries) {
  return earns_another(ask, earning_rate(state, ask), failed_retries);
}

std::optional<std::int64_t> retries_that_earn_another(const State& state, const AskState& ask) {
  const float rate = earning_rate(state, ask);
  std::int64_t too_few = ask.failed_retries;
  std::int64_t enough = too_few + 1;
  for (; !earns_another(ask, rate, enough); enough *= 2) {
    if (enough >= kMostRetries) return std::nullopt;
    too_few = enough;
  }
  while (enough - too_few > 1) {
    const std::int64_t middle = too_few + (enough - too_few) / 2;
    (earns_another(ask, rate, middle) ? enough : too_few) = middle;
  }
  return enough;
}

}  // namespace fairway::capacity
