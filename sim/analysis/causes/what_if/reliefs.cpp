#include "sim/analysis/causes/what_if/reliefs.h"

#include <algorithm>

#include "sim/analysis/causes/what_if/handout.h"
#include "sim/analysis/causes/what_if/node_survey.h"

namespace fairway {
namespace {

class ReliefFinder {
 public:
  ReliefFinder(Contest& contest, AppId app, const Reason& seen, std::uint64_t first_serial)
      : contest_{contest},
        leaf_{contest.ledger().app(app).queue},
        bid_{contest.bid(app)},
        seen_{seen},
        nodes_{contest, app, first_serial},
        as_it_is_{contest, app},
        before_rivals_{as_it_is_} {
    // The policy knows of more that keeps an ask from a node, such as how its GPUs are shared.
    const bool lacks_room =
        seen.cause == Cause::kClusterFull || seen.cause == Cause::kBorrowed || seen.cause == Cause::kFragmentation;
    if (!lacks_room) open_ = nodes_.open();
    if (!nodes_.rivals().empty() || !lacks_room) contested_ = nodes_.contested();
    for (const auto& [rival, taken] : nodes_.rivals()) {
      Resources mean = taken.amount;
      for (std::int64_t& amount : mean.amounts) amount /= taken.containers;
      before_rivals_.take_back(rival, mean, taken.containers);
    }
    const std::vector<QueueId>& borrowers = contest.borrowers(bid_.partition);
    const auto other = std::ranges::find_if(borrowers, [&](QueueId queue) { return queue != leaf_; });
    if (other != borrowers.end() && is_under_guarantee(contest, app)) {
      borrower_ = *other;
      returned_ = nodes_.returned();
    }
  }

  Reliefs find() {
    if (is_limit_on_admission(seen_.cause)) {
      find_before_admission();
    } else {
      find_for_ask();
    }
    return {std::move(reliefs_), slots_in(contested_, bid_.size) > 0};
  }

 private:
  /// Containers of the ask without the lifting, and with it.
  struct Gain {
    std::int64_t without = 0;
    std::int64_t with = 0;
  };

  void find_before_admission() {
    Handout admitted = before_rivals_;
    admitted.admit_all();
    if (seen_.cause == Cause::kUserAmLimit) admitted.lift_user_limit();
    add({.cause = seen_.cause, .queue = seen_.queue}, {0, admitted.subjects_part(contested_)});
    // Going first is of use only once the limit has let another app in. `max-parallel-apps` goes by arrival alone.
    const bool was_overtaken = std::ranges::any_of(nodes_.rivals(), [&](const auto& rival) {
      return rival.second.has_master && contest_.ledger().app(rival.first).queue == leaf_;
    });
    if (was_overtaken && seen_.cause != Cause::kMaxParallelApps) add_order(0);
  }

  void find_for_ask() {
    const std::int64_t part_now = as_it_is_.subjects_part(open_);
    const std::int64_t within_reach = std::min(as_it_is_.allowed(), slots_in(open_, bid_.size));
    if (before_rivals_.is_user_limited() || as_it_is_.is_user_limited()) {
      add({.cause = Cause::kUserLimit, .queue = leaf_}, gain_from(&Handout::lift_user_limit));
    }
    if (const QueueId queue = as_it_is_.limiting_queue(); queue != kNoId) {
      add({.cause = Cause::kQueueMaximum, .queue = queue}, gain_from(&Handout::lift_maxima));
    }
    const bool is_kept_from_room = seen_.cause == Cause::kReservation || seen_.cause == Cause::kLocality ||
                                   (seen_.cause == Cause::kGang && (!bid_.is_gang || within_reach >= bid_.wanted));
    // A strict ask could use the nodes that it does not name, which the survey leaves out.
    const Resources elsewhere = seen_.cause == Cause::kLocality ? contest_.free(bid_.partition) : open_;
    if (is_kept_from_room) add({seen_.cause}, {0, std::min(as_it_is_.allowed(), slots_in(elsewhere, bid_.size))});
    if (seen_.cause == Cause::kLabel) add({seen_.cause}, {0, nodes_.slots_under_other_labels()});
    if (borrower_ != kNoId) add_borrowed(part_now);
    if (!nodes_.rivals().empty()) add_order(within_reach);
    if (const Resources free = contest_.free(bid_.partition); slots_in(free, bid_.size) > slots_in(open_, bid_.size)) {
      add({Cause::kFragmentation}, {part_now, as_it_is_.subjects_part(free)});
    }
    if (bid_.is_gang && within_reach < bid_.wanted) {
      const std::int64_t members = std::max(part_now, before_rivals_.subjects_part(contested_));
      if (members > 0) reliefs_.push_back({Cause::kGang, std::min(members, bid_.wanted - 1)});
    }
  }

  void add(Relief relief, Gain gain) {
    relief.extra = gain.with - gain.without;
    if (bid_.is_gang && relief.extra > 0) relief.extra = gain.with >= bid_.wanted ? bid_.wanted : 0;
    if (relief.extra > 0) reliefs_.push_back(relief);
  }

  /// A higher limit lets the app bid for the room that is free or has changed hands, and for what preemption takes.
  Gain gain_from(void (Handout::*lift)()) const {
    Resources room = contested_;
    if (bid_.may_preempt && borrower_ != kNoId) {
      const Resources owed = Resources{} - contest_.excess(leaf_, bid_.partition);
      room = each_max(room, each_min(returned_, open_ + each_max(owed, {})));
    }
    Handout lifted = before_rivals_;
    (lifted.*lift)();
    return {before_rivals_.subjects_part(room), lifted.subjects_part(room)};
  }

  void add_borrowed(std::int64_t part_now) {
    Handout held = as_it_is_;
    held.hold_others_to_guarantee();
    add({.cause = Cause::kBorrowed, .queue = leaf_, .rival_queue = borrower_},
        {part_now, held.subjects_part(returned_)});
  }

  void add_order(std::int64_t within_reach) {
    const auto& [rival, taken] = *std::ranges::max_element(
        nodes_.rivals(), {}, [&](const auto& entry) { return contest_.share(entry.second.amount); });
    add({.cause = Cause::kOrder,
         .rival_queue = contest_.ledger().app(rival).queue,
         .rival = rival,
         .rival_containers = taken.containers,
         .was_passed_over = before_rivals_.is_subject_before(rival) &&
                            !(bid_.size * (bid_.is_gang ? bid_.wanted : 1) * taken.containers).fits_in(taken.amount)},
        {within_reach, std::min(before_rivals_.allowed(), slots_in(contested_, bid_.size))});
  }

  Contest& contest_;
  QueueId leaf_;
  const Bid& bid_;
  const Reason& seen_;
  NodeSurvey nodes_;
  Handout as_it_is_;
  Handout before_rivals_;  ///< As if the rivals had yet to get what they got while the app waited.

  // As in `NodeSurvey`.
  Resources open_;
  Resources contested_;
  Resources returned_;
  QueueId borrower_ = kNoId;
  std::vector<Relief> reliefs_;
};

}  // namespace

Reliefs find_reliefs(Contest& contest, AppId app, const Reason& seen, std::uint64_t first_serial) {
  return ReliefFinder{contest, app, seen, first_serial}.find();
}

bool is_limit_on_admission(Cause cause) {
  return cause == Cause::kAmLimit || cause == Cause::kUserAmLimit || cause == Cause::kMaxParallelApps;
}

bool is_under_guarantee(Contest& contest, AppId app) {
  const Bid& bid = contest.bid(app);
  const Resources owed = Resources{} - contest.excess(contest.ledger().app(app).queue, bid.partition);
  const Resources free = contest.free(bid.partition);
  const Resources needed = bid.size * (bid.is_gang ? bid.wanted : 1);
  const bool is_any_short = !needed.fits_in(each_max(free, {}));
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (needed[type] == 0 || (is_any_short && needed[type] <= free[type])) continue;
    if (owed[type] < (bid.is_gang ? needed[type] : 1)) return false;
  }
  return true;
}

}  // namespace fairway
