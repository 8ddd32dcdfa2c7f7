#include "scheduler/capacity/limits/limit_variants.h"

#include <iterator>
#include <tuple>
#include <utility>

#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway::capacity {
namespace {

bool differ_only_in_limits(const Properties& left, const Properties& right) {
  const auto is_within = [](const Properties& part, const Properties& whole) {
    return std::ranges::all_of(part.entries(), [&](const auto& entry) {
      const Property* other = whole.find(entry.first);
      if (other != nullptr && other->value == entry.second.value) return true;
      const std::optional<KnownKey> key = look_up_key(entry.first);
      return key && key->info->is_limit;
    });
  };
  return is_within(left, right) && is_within(right, left);
}

bool have_same_limits(const QueueConfig& left, const QueueConfig& right) {
  const auto limits = [](const QueueConfig& queue) {
    return std::tie(queue.user_limit_factor, queue.minimum_user_limit_percent, queue.max_master_fraction,
                    queue.configured_max_apps, queue.max_parallel_apps);
  };
  constexpr auto kOfMasters = &QueueShare::max_master_fraction;
  return limits(left) == limits(right) && std::ranges::equal(left.shares, right.shares, {}, kOfMasters, kOfMasters);
}

bool creates_queues(const QueueConfig& queue) {
  return queue.kind == QueueKind::kManagedParent || queue.creates_dynamic_queues;
}

}  // namespace

LimitVariants::LimitVariants(State& state, const PolicySetup& setup) : state_{state}, run_{*setup.shared} {
  // Only the state's own tree would hear of a new queue.
  if (std::ranges::any_of(state.tree.queues(), creates_queues)) return;
  trees_.emplace(0, state.tree);
  for (std::size_t member = 1; member < run_.configs.size(); ++member) {
    if (!differ_only_in_limits(setup.properties, run_.configs[member])) continue;
    try {
      trees_.try_emplace(member, run_.configs[member], state.ledger.types(), state.ledger.partitions(), setup.release);
      run_.members.push_back(member);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a run of its own reports it.
    }
  }
  variants_.resize(state.tree.queues().size());
  for (QueueId queue = 0; queue < variants_.size(); ++queue) list_variants(queue);
}

void LimitVariants::list_variants(QueueId queue) {
  std::vector<Variant>& variants = variants_[queue];
  for (const auto& [member, tree] : trees_) {
    const QueueConfig& limits = tree.queues()[queue];
    const auto is_same = [&](const Variant& known) { return have_same_limits(*known.limits, limits); };
    const auto known = std::ranges::find_if(variants, is_same);
    (known == variants.end() ? variants.emplace_back(Variant{variants.size(), &limits}) : *known)
        .members.push_back(member);
  }
  if (variants.size() == 1) variants.clear();
}

void LimitVariants::resize() {
  for (auto& [member, tree] : trees_) tree.resize(state_.ledger.partitions());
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
  run_.members = run_.branch(std::move(sides));
  for (Queue& each : state_.queues) forget_those_who_left(each);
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
