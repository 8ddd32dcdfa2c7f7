#include "scheduler/hdrf/waiting_gangs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "scheduler/cluster/expected_end.h"

namespace fairway {

WaitingGangs::Sizes WaitingGangs::sizes_of(AppId app) const {
  Sizes sizes;
  for (const GangPart& part : allocator_.gang_of(app).parts) {
    sizes[part.partition] += part.size * part.count;
  }
  return sizes;
}

std::optional<Reason> WaitingGangs::above_maximum(AppId app) const {
  for (const auto& [partition, size] : sizes_of(app)) {
    const ShareTree& tree = claims_.tree(partition);
    const Resources needed = size + tree.held_by_app(app);
    for (QueueId queue = ledger_.app(app).queue; queue != kRootQueue; queue = tree.rule(queue).parent) {
      if (needed.fits_in(tree.rule(queue).maximum) || ledger_.live_nodes() == 0) continue;
      return Reason{Cause::kGang,
                    fmt::format("its gang needs {} at once{}, and the maximum of {} is {}",
                                ledger_.types().describe(needed), needed == size ? "" : " with its master",
                                ledger_.queues()[queue].path, ledger_.types().describe(tree.rule(queue).maximum)),
                    queue};
    }
  }
  return std::nullopt;
}

std::size_t WaitingGangs::kind_of(AppId app) {
  const auto [entry, is_new] = kind_ids_.try_emplace({ledger_.app(app).queue, allocator_.gang_of(app)}, kinds_.size());
  if (is_new) kinds_.push_back({entry->first.first, entry->first.second, sizes_of(app)});
  return entry->second;
}

// The want has no size, so that a gang whose queue is full can still have room kept.
void WaitingGangs::show_want(AppId app) {
  const std::size_t kind = kind_of(app);
  claims_.show_want(app, kinds_[kind].sizes.begin()->first, {kFirstWantId + kind});
}

bool WaitingGangs::has_room(Kind& kind) {
  if (kind.no_room_at == openings()) return false;
  const bool within_totals = std::ranges::all_of(kind.sizes, [&](const auto& entry) {
    return entry.second.fits_in(claims_.free_in(entry.first)) &&
           claims_.tree(entry.first).allows(kind.leaf, entry.second);
  });
  if (within_totals && gang_fits(allocator_.placer(), kind.gang)) return true;
  kind.no_room_at = openings();
  return false;
}

bool WaitingGangs::can_act(const Want& want) {
  Kind& kind = kinds_[want.id - kFirstWantId];
  return (!kept_ && kind.no_plan_at != outlook_) || has_room(kind);
}

bool WaitingGangs::try_to_start(AppId app) {
  Kind& kind = kinds_[kind_of(app)];
  const auto members = has_room(kind) ? choose_gang(allocator_.placer(), kind.gang) : std::nullopt;
  if (members) allocator_.start_gang(app, *members);
  return members.has_value();
}

void WaitingGangs::start_in_freed_room(AppId app, std::span<const GangMember> members) {
  if (allocator_.awaits_gang(app)) {
    forget(app);
    allocator_.start_gang(app, members);
  } else {
    allocator_.start(app, members[0].stage, members[0].shape, members[0].spot);
  }
  reconsider();
}

void WaitingGangs::take_turn(AppId app) {
  if (try_to_start(app)) return;
  // Its turn came by the wants that it had before it lost its last task.
  if (kept_) return show_want(app);
  if (keep_room(app)) set_holding(true);
}

bool WaitingGangs::keep_room(AppId app) {
  assert(!holding_);
  kept_kind_ = kind_of(app);
  kept_since_ = ledger_.now();
  Kind& kind = kinds_[kept_kind_];
  plan_is_stale_ = false;
  std::set<AppId> staying{app};
  for (const Node& node : ledger_.nodes()) {
    for (const ContainerId id : node.containers) {
      const Container& container = ledger_.container(id);
      const Request& request = *ledger_.app(container.app).ask(container.stage).request;
      if (container.due >= kForever && is_endless(request)) staying.insert(container.app);
    }
  }
  kept_ = KeptRoom::plan(allocator_, app, kind.gang,
                         {maximums_for(kind.leaf, kind.sizes), [&](AppId other) { return staying.contains(other); }});
  if (kept_) {
    claims_.hide_wants(app);
  } else {
    kind.no_plan_at = outlook_;
    show_want(app);
  }
  return kept_.has_value();
}

std::vector<GangLimit> WaitingGangs::maximums_for(QueueId leaf, const Sizes& sizes) const {
  std::vector<GangLimit> limits;
  for (const auto& [partition, size] : sizes) {
    const ShareTree& tree = claims_.tree(partition);
    for (QueueId queue = leaf; queue != kRootQueue; queue = tree.rule(queue).parent) {
      const auto admits = [most = tree.rule(queue).maximum - size](const Resources& used) {
        return used.fits_in(most);
      };
      limits.push_back({queue, partition, nullptr, tree.held_by_queue(queue), admits});
    }
  }
  return limits;
}

bool WaitingGangs::lets_backfill(AppId app, StageIndex stage) const {
  if (!kept_) return false;
  // The masters that the gang waits for leave only once their tasks have run.
  if (kept_->start() >= kForever) return ledger_.app(app).started.value_or(kForever) <= kept_since_;
  return kept_->due_if_started(app, stage) <= kept_->start();
}

void WaitingGangs::review_kept_room() {
  if (!kept_) return;
  const AppId app = kept_->app();
  set_holding(false);
  if (try_to_start(app)) {
    kept_.reset();
    return;
  }
  const bool is_due = kept_->start() <= ledger_.now();
  if ((plan_is_stale_ || is_due) && !keep_room(app)) return;
  set_holding(true);
}

void WaitingGangs::set_holding(bool holding) {
  if (!kept_ || std::exchange(holding_, holding) == holding) return;
  const Kind& kind = kinds_[kept_kind_];
  for (const auto& [partition, size] : kind.sizes)
    claims_.tree(partition).set_aside(kind.leaf, size * (holding ? 1 : -1));
  for (const auto& [node, need] : kept_->needs()) {
    allocator_.placer().hold(node, holding ? kept_->withheld_on(node) : Resources{});
  }
  if (!holding) ++lifts_;
}

void WaitingGangs::forget(AppId app) {
  if (!kept_ || kept_->app() != app) return;
  set_holding(false);
  kept_.reset();
}

void WaitingGangs::reconsider() {
  ++outlook_;
  ++lifts_;
  plan_is_stale_ = true;
}

void WaitingGangs::master_left() {
  ++outlook_;
  plan_is_stale_ = plan_is_stale_ || (kept_ && kept_->start() >= kForever);
}

}  // namespace fairway
