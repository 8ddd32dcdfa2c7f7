#include "scheduler/capacity/limits/user_limits.h"

#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/state/users.h"

namespace fairway::capacity {
namespace {

/// The leaf's guarantee, or what it uses and one container more once it has outgrown that.
Amounts current_capacity(const State& state, const Queue& queue, PartitionId partition, const Amounts& guarantee) {
  const Amounts total = state.total(partition);
  const Amounts minimum = state.config.minimum_allocation;
  const Amounts consumed = state.calculator.scale_up(total, queue.leaf->accounts[partition].usage_ratio, minimum);
  return state.calculator.compare(total, consumed, guarantee) < 0 ? guarantee : consumed + minimum;
}

Amounts ceiling(const State& state, const QueueConfig& limits, PartitionId partition, const Amounts& guarantee) {
  const QueueShare& share = limits.shares[partition];
  if (limits.has_no_user_ceiling || (share.guaranteed.is_zero() && !state.has(Difference::kZeroGuaranteeUserLimit))) {
    return state.cluster.round_down(share.maximum);
  }
  return AmountCalculator::multiply(guarantee, limits.user_limit_factor);
}

/// What the active users share evenly.
Amounts pool_of_active(const State& state, const Leaf& leaf, PartitionId partition) {
  return leaf.accounts[partition].used_by_active_users + state.config.minimum_allocation;
}

enum class Among { kActiveUsers, kAllUsers };

void compute(const State& state, const Queue& queue, PartitionId partition, Mode mode, Among among,
             VariedLimit& limit) {
  const AmountCalculator& calculator = state.calculator;
  const Amounts total = state.total(partition);
  const Amounts minimum = state.config.minimum_allocation;
  const Amounts guarantee = least_guarantee(state, queue, partition);
  const Amounts capacity = current_capacity(state, queue, partition, guarantee);
  const Amounts even_share =
      among == Among::kActiveUsers
          ? calculator.divide_up(pool_of_active(state, *queue.leaf, partition), queue.leaf->active_weights)
          : calculator.divide_up(capacity, all_weights(queue));
  vary_limit(state, queue, limit, [&](const QueueConfig& limits) {
    const Amounts least_share =
        calculator.divide_up(AmountCalculator::multiply(capacity, limits.minimum_user_limit_percent), 100);
    const Amounts most = mode == Mode::kBorrowedLabel ? total : ceiling(state, limits, partition, guarantee);
    return calculator.round_up(calculator.min(total, calculator.max(total, even_share, least_share), most), minimum);
  });
}

const VariedLimit& computed(const State& state, Queue& queue, PartitionId partition, Mode mode, UserLimitCache& cache) {
  if (!cache.is_computed) {
    compute(state, queue, partition, mode, Among::kActiveUsers, cache.limit);
    cache.is_computed = true;
  }
  return cache.limit;
}

}  // namespace

Amounts compute_user_limit(const State& state, const Queue& queue, PartitionId partition, Mode mode) {
  VariedLimit limit;
  compute(state, queue, partition, mode, Among::kActiveUsers, limit);
  return limit.own;
}

void set_user_ceiling(const State& state, Queue& queue) {
  const Amounts guarantee = least_guarantee(state, queue, kDefaultPartition);
  queue.leaf->user_ceiling = least_limit(
      state, queue, [&](const QueueConfig& limits) { return ceiling(state, limits, kDefaultPartition, guarantee); });
}

bool is_within_even_share(const State& state, const Leaf& leaf, const User& user) {
  // A limit that was worked out stands, whatever has changed since. With labels, two totals order the amounts.
  const bool is_deferred = !leaf.accounts[kDefaultPartition].active_limit.front().is_computed;
  if (!is_deferred || user.weight != 1 || state.has_labels || leaf.active_weights <= 0) return false;
  const Amounts& used = user.accounts[kDefaultPartition].used;
  return state.calculator.fits(used, leaf.user_ceiling) &&
         state.calculator.fits_in_part(used, pool_of_active(state, leaf, kDefaultPartition), leaf.active_weights);
}

void compute_deferred_user_limits(const State& state, Queue& queue) {
  Leaf& leaf = *queue.leaf;
  for (PartitionId partition = 0; partition < leaf.accounts.size(); ++partition) {
    for (const Mode mode : {Mode::kOwnLabel, Mode::kBorrowedLabel}) {
      UserLimitCache& cache = leaf.accounts[partition].active_limit[static_cast<std::size_t>(mode)];
      if (cache.version == leaf.users_version) computed(state, queue, partition, mode, cache);
    }
  }
}

void refresh_user_limits_for(AppState& app) {
  if (!app.was_examined) return;
  Leaf& leaf = *app.queue->leaf;
  if (app.partitions_asked.empty()) refresh_user_limit(leaf, kDefaultPartition, Mode::kOwnLabel);
  for (const PartitionId partition : app.partitions_asked) refresh_user_limit(leaf, partition, Mode::kOwnLabel);
}

Amounts weigh_limit(const State& state, const Amounts& limit, const User& user) {
  if (user.weight == 1 || !user.is_present) return limit;
  return state.calculator.scale_down(limit, user.weight, state.config.minimum_allocation);
}

const VariedLimit& active_user_limit(const State& state, Queue& queue, PartitionId partition, Mode mode) {
  return computed(state, queue, partition, mode, refresh_user_limit(*queue.leaf, partition, mode));
}

Amounts user_limit_among_all(const State& state, Queue& queue, const User& user, PartitionId partition) {
  Leaf& leaf = *queue.leaf;
  UserLimitCache& cache = leaf.accounts[partition].all_users_limit;
  if (cache.version != leaf.users_version) {
    cache.version = leaf.users_version;
    compute(state, queue, partition, Mode::kOwnLabel, Among::kAllUsers, cache.limit);
    leaf.waiting_only_users_seen = leaf.waiting_only_users;
  }
  return by_limit(state, queue, cache.limit, [&](const Amounts& limit) { return weigh_limit(state, limit, user); });
}

UserVerdict check_user_limit(const State& state, const AppState& app, PartitionId partition, const Amounts& limit) {
  const ByPartition<UserAccount>& accounts = app.user->accounts;
  if (state.cluster.is_at_most(accounts[partition].used, limit)) return {.allowed = true};
  if (partition == kDefaultPartition && app.reservation_count == 0) return {};
  // Hadoop looks at the default partition here, whichever the node is in.
  const Amounts unreserved = accounts[kDefaultPartition].used - app.accounts[kDefaultPartition].reserved;
  if (!may_unreserve_in(state, partition) || state.compare(unreserved, limit) > 0) return {};
  return {.allowed = true, .excess = accounts[partition].used - limit};
}

}  // namespace fairway::capacity
