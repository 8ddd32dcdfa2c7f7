#include "scheduler/hdrf/waiting_gangs.h"

#include <fmt/format.h>

#include <algorithm>

namespace fairway {

WaitingGangs::Sizes WaitingGangs::sizes_of(AppId app) const {
  Sizes sizes;
  for (const GangPart& part : seating_.gang_of(app)) {
    sizes[claims_.home_of(app, part.stage)] += ledger_.app(app).ask(part.stage).request->size * part.count;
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
  const auto [entry, is_new] = kind_ids_.try_emplace({ledger_.app(app).queue, seating_.gang_of(app)}, kinds_.size());
  if (is_new) kinds_.push_back({entry->first.first, entry->first.second, sizes_of(app)});
  return entry->second;
}

// The want has no size, so that a gang whose queue is full can still reserve.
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
  if (within_totals && gang_fits(seating_.placer(), kind.parts)) return true;
  kind.no_room_at = openings();
  return false;
}

bool WaitingGangs::can_act(const Want& want) {
  Kind& kind = kinds_[want.id - kFirstWantId];
  return (!reservation_ && kind.no_plan_at != outlook_) || has_room(kind);
}

bool WaitingGangs::try_to_start(AppId app) {
  Kind& kind = kinds_[kind_of(app)];
  const auto members = has_room(kind) ? choose_gang(seating_.placer(), kind.parts) : std::nullopt;
  if (members) seating_.start_gang(app, *members);
  return members.has_value();
}

void WaitingGangs::take_turn(AppId app) {
  if (!try_to_start(app) && reserve(app)) set_holding(true);
}

GangReservation::OccupantOf WaitingGangs::occupant_of() const {
  return [this](ContainerId id) { return seating_.occupant(id); };
}

bool WaitingGangs::reserve(AppId app) {
  reserved_kind_ = kind_of(app);
  Kind& kind = kinds_[reserved_kind_];
  plan_is_stale_ = false;
  reservation_ = GangReservation::plan(ledger_, seating_.placer(), app, kind.parts, occupant_of(),
                                       [&](auto leaving) { return least_leavers(kind, leaving); });
  if (reservation_) {
    claims_.hide_wants(app);
  } else {
    kind.no_plan_at = outlook_;
    show_want(app);
  }
  return reservation_.has_value();
}

std::size_t WaitingGangs::least_leavers(const Kind& kind, std::span<const ContainerId> leaving) const {
  std::size_t least = 0;
  for (const auto& [partition, size] : kind.sizes) {
    const ShareTree& tree = claims_.tree(partition);
    for (QueueId queue = kind.leaf; queue != kRootQueue; queue = tree.rule(queue).parent) {
      Resources held = tree.held_by_queue(queue) + size;
      std::size_t gone = 0;
      for (; !held.fits_in(tree.rule(queue).maximum); ++gone) {
        if (gone == leaving.size()) return gone + 1;
        const Container& container = ledger_.container(leaving[gone]);
        if (claims_.pool_of(leaving[gone]) == partition && tree.is_within(ledger_.app(container.app).queue, queue)) {
          held -= *container.size;
        }
      }
      least = std::max(least, gone);
    }
  }
  return least;
}

void WaitingGangs::review_reservation() {
  if (!reservation_) return;
  const AppId app = reservation_->app();
  set_holding(false);
  if (try_to_start(app)) {
    reservation_.reset();
    return;
  }
  const bool is_due = reservation_->start() <= ledger_.now();
  if ((plan_is_stale_ || is_due) && !reserve(app)) return;
  set_holding(true);
}

void WaitingGangs::set_holding(bool holding) {
  if (!reservation_ || std::exchange(holding_, holding) == holding) return;
  const Kind& kind = kinds_[reserved_kind_];
  for (const auto& [partition, size] : kind.sizes)
    claims_.tree(partition).set_aside(kind.leaf, size * (holding ? 1 : -1));
  if (holding) {
    reservation_->hold(ledger_, seating_.placer(), occupant_of());
  } else {
    reservation_->lift(seating_.placer());
    ++lifts_;
  }
}

void WaitingGangs::forget(AppId app) {
  if (!reservation_ || reservation_->app() != app) return;
  set_holding(false);
  reservation_.reset();
}

void WaitingGangs::reconsider() {
  ++outlook_;
  ++lifts_;
  plan_is_stale_ = true;
}

void WaitingGangs::master_left() {
  ++outlook_;
  plan_is_stale_ = plan_is_stale_ || (reservation_ && reservation_->start() >= kForever);
}

}  // namespace fairway
