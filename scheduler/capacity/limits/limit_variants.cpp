#include "scheduler/capacity/limits/limit_variants.h"

#include <iterator>
#include <tuple>
#include <utility>

#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway::capacity {
namespace {

bool creates_queues(const QueueConfig& queue) {
  return queue.kind == QueueKind::kManagedParent || queue.creates_dynamic_queues;
}

/// Of the queues that the tree has now: one that is created later has no variants.
bool differ_only_in_limits(const Properties& left, const Properties& right, const QueueTree& tree) {
  const auto keys = differing_limits(left, right);
  const auto is_of_listed_queue = [&](const KnownKey& key) { return !key.in_template && tree.find(key.queue); };
  return keys &&
         (std::ranges::none_of(tree.queues(), creates_queues) || std::ranges::all_of(*keys, is_of_listed_queue));
}

/// With each share's `max_master_fraction`, they are all that the settings marked `is_limit` give.
auto limits_in(auto& queue) {
  return std::tie(queue.user_limit_factor, queue.has_no_user_ceiling, queue.minimum_user_limit_percent,
                  queue.max_master_fraction, queue.configured_max_apps, queue.max_parallel_apps);
}

bool have_same_limits(const QueueConfig& left, const QueueConfig& right) {
  constexpr auto kOfMasters = &QueueShare::max_master_fraction;
  return limits_in(left) == limits_in(right) &&
         std::ranges::equal(left.shares, right.shares, {}, kOfMasters, kOfMasters);
}

QueueConfig with_limits_of(const QueueConfig& source, QueueConfig queue) {
  limits_in(queue) = limits_in(source);
  for (PartitionId partition = 0; partition < queue.shares.size(); ++partition) {
    queue.shares[partition].max_master_fraction = source.shares[partition].max_master_fraction;
  }
  return queue;
}

}  // namespace

LimitVariants::LimitVariants(State& state, const PolicySetup& setup)
    : state_{state}, run_{*setup.shared}, variants_(state.tree.queues().size()) {
  for (std::size_t member = 1; member < run_.configs.size(); ++member) {
    const Properties& config = run_.configs[member];
    if (!differ_only_in_limits(setup.properties, config, state.tree)) continue;
    try {
      add_member(member, {config, state.ledger.types(), state.ledger.partitions(), setup.release});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a run of its own reports it.
    }
  }
}

void LimitVariants::add_member(std::size_t member, const QueueTree& tree) {
  for (QueueId queue = 0; queue < variants_.size(); ++queue) {
    const QueueConfig& own = state_.tree.queues()[queue];
    const QueueConfig& limits = tree.queues()[queue];
    std::vector<Variant>& variants = variants_[queue];
    if (variants.empty() && have_same_limits(own, limits)) continue;
    if (variants.empty()) variants.push_back({0, own, run_.members});
    auto known =
        std::ranges::find_if(variants, [&](const Variant& each) { return have_same_limits(each.limits, limits); });
    if (known == variants.end()) known = variants.insert(known, {variants.size(), limits});
    known->members.push_back(member);
  }
  run_.members.push_back(member);
}

void LimitVariants::resize(const Queue& leaf) {
  for (Variant& variant : variants_[leaf.id]) {
    variant.limits = with_limits_of(variant.limits, *leaf.config);
    state_.tree.update_app_limits(variant.limits);
  }
}

void LimitVariants::branch(const Queue& queue, const std::function<bool(const Variant&, const Variant&)>& agree) {
  const std::vector<Variant>& variants = of(queue);
  std::vector<SharedRun::Members> sides(variants.size());
  for (const Variant& variant : variants) {
    std::size_t side = 0;
    while (&variants[side] != &variant && !agree(variants[side], variant)) ++side;
    std::ranges::copy(variant.members, std::back_inserter(sides[side]));
  }
  std::erase(sides, SharedRun::Members{});
  run_.members = run_.branch(std::move(sides), state_.ledger.allocations());
  for (QueueId id = 0; id < variants_.size(); ++id) forget_those_who_left(state_.queues[id]);
}

void LimitVariants::forget_those_who_left(Queue& queue) {
  std::vector<Variant>& variants = variants_[queue.id];
  for (Variant& variant : variants) {
    std::erase_if(variant.members, [&](std::size_t member) { return std::ranges::count(run_.members, member) == 0; });
  }
  const auto is_unused = [](const Variant& variant) { return variant.members.empty(); };
  if (std::erase_if(variants, is_unused) > 0 && queue.leaf) set_user_ceiling(state_, queue);
}

}  // namespace fairway::capacity
