// Whose turn it is in a `ShareTree`.

#include <algorithm>

#include "scheduler/hdrf/fair_shares.h"
#include "scheduler/hdrf/share_tree.h"

namespace fairway {
namespace {

constexpr std::size_t kMaxViews = 48;
/// Levels this close are tied, since weights are Hadoop's `float`s.
constexpr double kTie = 1 - 3e-7;

void add_scaled(FluidAmounts& sum, const FluidAmounts& amounts, double factor) {
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) sum[type] += amounts[type] * factor;
}

}  // namespace

std::optional<AppId> ShareTree::next(const HasRoom& has_room) {
  with_room_.clear();
  unsigned needed = 0;
  unsigned available = 0;
  for (const Wanted& wanted : wanted_) {
    needed |= wanted.types;
    if (!has_room(wanted.want)) continue;
    with_room_.push_back(wanted.want.id);
    available |= wanted.types;
  }
  if (with_room_.empty()) return std::nullopt;

  // Whole tasks seldom use up the last of a resource, so it also counts as saturated once all who need it are blocked.
  unsigned saturated = needed & ~available;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (queues_[kRootQueue].held[type] >= total_[type]) saturated |= 1U << type;
  }
  View& view = view_for(saturated);
  QueueId id = kRootQueue;
  if (standing(view, id).first == kNoId) return std::nullopt;
  while (!queues_[id].rule.children.empty()) id = view.standings[id].first;
  return view.standings[id].first;
}

ShareTree::View& ShareTree::view_for(unsigned saturated) {
  auto view = std::find_if(views_.begin(), views_.end(), [&](const View& known) {
    return known.saturated == saturated && known.with_room == with_room_;
  });
  if (view == views_.end()) {
    view = views_.size() < kMaxViews ? views_.emplace(view) : std::ranges::min_element(views_, {}, &View::last_used);
    view->with_room = with_room_;
    view->saturated = saturated;
    view->standings.assign(queues_.size(), {});
  }
  view->last_used = ++clock_;
  return *view;
}

const ShareTree::Standing& ShareTree::standing(View& view, QueueId id) const {
  const Queue& queue = queues_[id];
  Standing& result = view.standings[id];
  if (result.version == queue.version) return result;
  result = {.version = queue.version};
  if (queue.rule.children.empty()) {
    weigh_apps(view, id, result);
  } else {
    weigh_children(view, queue, result);
  }
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if ((view.saturated >> type & 1U) == 0) result.share = std::max(result.share, result.usage[type]);
  }
  // A queue with no capacity goes last even while it holds nothing.
  result.level = (queue.rule.weight > kLeastWeight ? result.share : result.share + 1) / queue.rule.weight;
  return result;
}

void ShareTree::weigh_apps(const View& view, QueueId id, Standing& standing) const {
  Resources unscaled = queues_[id].held;
  Resources directions;
  const Place* first = nullptr;
  for (const auto& line : queues_[id].lines) {
    const bool can_grow = std::any_of(line->wants.begin(), line->wants.end(), [&](const Want& want) {
      return std::binary_search(view.with_room.begin(), view.with_room.end(), want.id) && allows(id, want.size);
    });
    if (!can_grow) continue;
    unscaled -= line->held;
    directions += line->directions;
    if (first == nullptr || *line->places.begin() < *first) first = &*line->places.begin();
  }
  standing.usage = shares_of(unscaled);
  if (first == nullptr) return;
  standing.first = first->app;
  add_scaled(standing.usage, to_fluid(directions), first->share / kUnitShare);
}

void ShareTree::weigh_children(View& view, const Queue& queue, Standing& standing) const {
  double lowest = 0;
  for (const QueueId id : queue.rule.children) {
    const Standing& known = view.standings[id];
    const Standing& child = known.version == queues_[id].version ? known : this->standing(view, id);
    if (child.first == kNoId || (standing.first != kNoId && child.level >= lowest * kTie)) continue;
    standing.first = id;
    lowest = child.level;
  }
  if (queue.rule.parent == kNoId) return;  // The root competes with nobody.
  for (const QueueId id : queue.rule.children) {
    const Standing& child = view.standings[id];
    add_scaled(standing.usage, child.usage, child.first == kNoId || child.level == 0 ? 1 : lowest / child.level);
  }
}

FluidAmounts ShareTree::shares_of(const Resources& amounts) const {
  FluidAmounts shares{};
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    shares[type] = static_cast<double>(amounts[type]) * share_per_unit_[type];
  }
  return shares;
}

}  // namespace fairway
