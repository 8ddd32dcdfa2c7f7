#include "scheduler/capacity/gangs/gang_limits.h"

#include <fmt/format.h>

#include <map>

#include "scheduler/capacity/limits/limit_variants.h"

namespace fairway::capacity {

bool CapacityLimit::covers(const AppState& app, PartitionId where) const {
  if (where != partition) return false;
  if (user != nullptr) return app.user == user;
  const Queue* above = app.queue;
  while (above != nullptr && above != queue) above = above->parent;
  return above != nullptr;
}

bool CapacityLimit::admits_gang_beside(const State& state, const Amounts& others) const {
  return user != nullptr ? state.compare(others + gang - last_member, most) <= 0
                         : state.calculator.fits(others + gang, most);
}

GangLimit CapacityLimit::for_gang(const State& state, const AppState& app) const {
  return {queue->id, partition, user != nullptr ? &state.ledger.app(app.id).submission->user : nullptr, used(),
          [this, &state](const Amounts& others) { return admits_gang_beside(state, others); }};
}

std::string CapacityLimit::describe(const State& state) const {
  const std::string amount = state.ledger.types().describe(most);
  if (user == nullptr) return fmt::format("the maximum of {} is {}", queue->config->path, amount);
  return fmt::format("one user of {} may hold {} (user-limit-factor {})", queue->config->path, amount,
                     user_limit_factor);
}

std::vector<CapacityLimit> limits_of_gang(const State& state, const AppState& app, std::span<const GangAsk> asks) {
  std::map<PartitionId, CapacityLimit> by_partition;
  for (const auto& [ask, count] : asks) {
    CapacityLimit& limit = by_partition[ask->partition];
    limit.partition = ask->partition;
    limit.gang += ask->size * count;
    if (state.compare(ask->size, limit.last_member) > 0) limit.last_member = ask->size;
  }
  std::vector<CapacityLimit> limits;
  for (auto [partition, limit] : by_partition) {
    for (limit.queue = app.queue; limit.queue != nullptr; limit.queue = limit.queue->parent) {
      limit.most = limit.queue->accounts[partition].maximum;
      limits.push_back(limit);
    }
    const Amounts guarantee = app.queue->share(partition).guaranteed;
    const float factor = by_limits(state, *app.queue, std::mem_fn(&QueueConfig::user_limit_factor));
    if (factor == -1 || guarantee.is_zero()) continue;
    limit.queue = app.queue;
    limit.user = app.user;
    limit.user_limit_factor = factor;
    const Amounts most = AmountCalculator::multiply(guarantee, static_cast<double>(factor) * app.user->weight);
    limit.most = state.calculator.round_up(most, state.config.minimum_allocation);
    limits.push_back(limit);
  }
  return limits;
}

}  // namespace fairway::capacity
