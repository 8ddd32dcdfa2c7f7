#pragma once

// One run that stands for several configs which differ only in their limits on users, masters and apps.
//
// The rules read those limits only through `by_limits` and `VariedLimit`. Each verdict is then worked out under every
// config, and the run branches at the first one on which they differ.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "scheduler/capacity/state/state.h"
#include "scheduler/cluster/shared_run.h"

namespace fairway::capacity {

class LimitVariants {
 public:
  /// Takes those of the setup's further configs that it can follow.
  LimitVariants(State& state, const PolicySetup& setup);

  /// A queue's config with the limits that some of the members give it.
  struct Variant {
    std::size_t number = 0;  ///< Stays as other variants leave the run.
    QueueConfig limits;
    SharedRun::Members members;
  };
  /// False if all members began with the limits of the queue's own config.
  [[nodiscard]] bool has(const Queue& queue) const { return queue.id < variants_.size() && !of(queue).empty(); }
  [[nodiscard]] const std::vector<Variant>& of(const Queue& queue) const { return variants_[queue.id]; }
  /// After the leaf's own config was sized.
  void resize(const Queue& leaf);

  /// What `verdict` says of the queue's variants, once only those that agree are left in this copy of the run.
  template <class Verdict>
  [[gnu::noinline]] auto agree_on(const Queue& queue, const Verdict& verdict) {
    const std::vector<Variant>& variants = of(queue);
    auto first = verdict(variants.front());
    const auto agrees = [&](const Variant& variant) { return verdict(variant) == first; };
    if (std::all_of(variants.begin() + 1, variants.end(), agrees)) return first;
    branch(queue, [&](const Variant& left, const Variant& right) { return verdict(left) == verdict(right); });
    return verdict(variants.front());
  }

 private:
  void add_member(std::size_t member, const QueueTree& tree);
  void forget_those_who_left(Queue& queue);
  void branch(const Queue& queue, const std::function<bool(const Variant&, const Variant&)>& agree);

  State& state_;
  SharedRun& run_;
  std::vector<std::vector<Variant>> variants_;  ///< By `QueueId`, for the queues that the run began with.
};

inline bool has_variants(const State& state, const Queue& queue) {
  return state.variants != nullptr && state.variants->has(queue);
}

/// What `verdict` says of the queue's limits, which it takes as a `QueueConfig`. It must change nothing.
template <class Verdict>
auto by_limits(const State& state, const Queue& queue, const Verdict& verdict) {
  if (!has_variants(state, queue)) return verdict(*queue.config);
  return state.variants->agree_on(queue, [&](const LimitVariants::Variant& each) { return verdict(each.limits); });
}

/// Type by type, the least that `compute` makes of any member's `QueueConfig`.
template <class Compute>
Amounts least_limit(const State& state, const Queue& queue, const Compute& compute) {
  if (!has_variants(state, queue)) return compute(*queue.config);
  const std::vector<LimitVariants::Variant>& variants = state.variants->of(queue);
  Amounts least = compute(variants.front().limits);
  for (const LimitVariants::Variant& variant : variants) least = each_min(least, compute(variant.limits));
  return least;
}

/// Works a limit out now, by `compute` from a `QueueConfig`, for verdicts that come later.
template <class Compute>
void vary_limit(const State& state, const Queue& queue, VariedLimit& limit, const Compute& compute) {
  limit.own = compute(*queue.config);
  if (!has_variants(state, queue)) return;
  const std::vector<LimitVariants::Variant>& variants = state.variants->of(queue);
  limit.by_variant.resize(variants.back().number + 1);
  for (const LimitVariants::Variant& each : variants) limit.by_variant[each.number] = compute(each.limits);
}

/// What `verdict` says of the limit, which it takes as `Amounts`. It must change nothing.
template <class Verdict>
auto by_limit(const State& state, const Queue& queue, const VariedLimit& limit, const Verdict& verdict) {
  if (limit.by_variant.empty()) return verdict(limit.own);
  return state.variants->agree_on(
      queue, [&](const LimitVariants::Variant& each) { return verdict(limit.by_variant[each.number]); });
}

}  // namespace fairway::capacity
