#include "sim/analysis/causes/what_if/handout.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace fairway {
namespace {

/// Room goes out in about this many portions, which bounds both the cost and the precision.
constexpr std::int64_t kPortions = 16;
constexpr int kMostTurns = 64;
// In units of `Contest::work`.
constexpr std::int64_t kCostOfBidder = 16;
constexpr std::int64_t kCostOfComparison = 2;

}  // namespace

Handout::Handout(Contest& contest, AppId subject) : contest_{contest}, partition_{contest.bid(subject).partition} {
  bidders_.reserve(contest.holdings().asking_apps().size() + 1);
  add_bidder(subject);
  for (const AppId app : contest.holdings().asking_apps()) {
    const Bid& bid = contest.bid(app);
    if (app != subject && bid.is_admitted && bid.partition == partition_) add_bidder(app);
  }
  contest.work += kCostOfBidder * std::ssize(contest.holdings().asking_apps());
}

Handout::Bidder& Handout::add_bidder(AppId app) {
  const Bid& bid = contest_.bid(app);
  const bool is_here = bid.partition == partition_;
  return bidders_.emplace_back(Bidder{.app = app,
                                      .leaf = add_queue(contest_.ledger().app(app).queue),
                                      .user = add_user(app),
                                      .bid = &bid,
                                      .size = bid.size,
                                      .held = contest_.counted(contest_.holdings().of_app(app, partition_)),
                                      .wanted = is_here ? bid.wanted : 0,
                                      .has_user_limit = is_here && bid.user_limit.has_value()});
}

Handout::Place Handout::add_queue(QueueId id) {
  const auto find = [&] { return std::ranges::lower_bound(queue_places_, id, {}, &Places::value_type::first); };
  if (const auto known = find(); known != queue_places_.end() && known->first == id) return known->second;
  const QueueSummary& summary = contest_.ledger().queues()[id];
  const Resources& total = contest_.ledger().partitions()[partition_].total;
  const Place parent = summary.parent == kNoId ? Place{kNoId} : add_queue(summary.parent);
  HeldQueue queue{.id = id,
                  .parent = parent,
                  .is_capped = !total.fits_in(summary.shares[partition_].maximum),
                  .guaranteed_share = contest_.share(contest_.guaranteed(id, partition_)),
                  .priority = contest_.priority(id)};
  set_held(queue, contest_.held(id, partition_));
  queues_.push_back(queue);
  return queue_places_.emplace(find(), id, queues_.size() - 1)->second;
}

Handout::Place Handout::add_user(AppId app) {
  const std::size_t user = contest_.holdings().user_of(app);
  const auto known = std::ranges::lower_bound(user_places_, user, {}, &Places::value_type::first);
  if (known != user_places_.end() && known->first == user) return known->second;
  users_.push_back(contest_.counted(contest_.holdings().of_user(app, partition_)));
  return user_places_.emplace(known, user, users_.size() - 1)->second;
}

void Handout::take_back(AppId app, const Resources& size, std::int64_t count) {
  const auto found = std::ranges::find(bidders_, app, &Bidder::app);
  Bidder& bidder = found != bidders_.end() ? *found : add_bidder(app);
  if (bidder.wanted == 0) bidder.size = size;
  bidder.wanted += count;
  charge(bidder, size * -count);
}

void Handout::admit_all() {
  const AppId subject = bidders_.front().app;
  const QueueId leaf = queues_[bidders_.front().leaf].id;
  for (const AppId app : contest_.holdings().asking_apps()) {
    const Bid& bid = contest_.bid(app);
    if (app != subject && !bid.is_admitted && contest_.ledger().app(app).queue == leaf) add_bidder(app);
  }
}

void Handout::lift_user_limit() {
  for (Bidder& bidder : bidders_) bidder.has_user_limit = bidder.has_user_limit && bidder.leaf != bidders_.front().leaf;
}

void Handout::lift_maxima() {
  for (Place queue = bidders_.front().leaf; queue != kNoId; queue = queues_[queue].parent) {
    queues_[queue].is_capped = false;
  }
}

void Handout::hold_others_to_guarantee() {
  for (Bidder& bidder : bidders_) {
    if (bidder.leaf == bidders_.front().leaf) continue;
    const Resources owed = contest_.guaranteed(queues_[bidder.leaf].id, partition_) - queues_[bidder.leaf].held;
    bidder.wanted = std::min(bidder.wanted, slots_in(owed, bidder.size));
  }
}

QueueId Handout::limiting_queue() const {
  const Bidder& subject = bidders_.front();
  QueueId limiting = kNoId;
  std::int64_t least = subject.wanted - 1;
  // Of equal ones the highest, since a queue that sets no maximum has its parent's.
  for (Place queue = subject.leaf; queue != kNoId; queue = queues_[queue].parent) {
    if (const std::int64_t here = allowed_in(queues_[queue], subject.size); here <= least) {
      limiting = queues_[queue].id;
      least = here;
    }
  }
  return limiting;
}

bool Handout::is_subject_before(AppId app) const {
  return is_before(bidders_.front(), *std::ranges::find(bidders_, app, &Bidder::app));
}

std::int64_t Handout::subjects_part(Resources room) const {
  if (slots_in(room, bidders_.front().size) == 0) return 0;
  Handout sketch = *this;
  const Resources all = room;
  const auto could_take = [&](const Bidder& bidder) {
    const std::int64_t fitting = std::min(bidder.wanted, slots_in(room, bidder.size));
    return fitting == 0 ? 0 : std::min(fitting, sketch.allowed(bidder));
  };
  Bidder& subject = sketch.bidders_.front();
  for (int turn = 0; turn < kMostTurns && could_take(subject) > 0; ++turn) {
    Bidder* next = &subject;
    for (Bidder& bidder : sketch.bidders_) {
      if (bidder.wanted <= 0 || !sketch.is_before(bidder, *next)) continue;
      // The room only shrinks and the holdings only grow, so one that can take nothing now never will.
      if (could_take(bidder) > 0) {
        next = &bidder;
      } else {
        bidder.wanted = 0;
      }
    }
    const std::int64_t portion = bidders_.size() == 1 ? kCountless : slots_in(all, next->size) / kPortions + 1;
    const std::int64_t count = std::min(could_take(*next), portion);
    next->wanted -= count;
    room -= next->size * count;
    sketch.charge(*next, next->size * count);
    contest_.work += kCostOfComparison * std::ssize(bidders_);
  }
  return bidders_.front().wanted - subject.wanted;
}

void Handout::charge(Bidder& bidder, const Resources& amount) {
  bidder.held += amount;
  users_[bidder.user] += amount;
  for (Place queue = bidder.leaf; queue != kNoId; queue = queues_[queue].parent) {
    set_held(queues_[queue], queues_[queue].held + amount);
  }
}

std::int64_t Handout::allowed(const Bidder& bidder) const {
  std::int64_t count = std::min(bidder.wanted, allowed_to_user(bidder));
  for (Place queue = bidder.leaf; queue != kNoId; queue = queues_[queue].parent) {
    count = std::min(count, allowed_in(queues_[queue], bidder.size));
  }
  return count;
}

std::int64_t Handout::allowed_to_user(const Bidder& bidder) const {
  if (!bidder.has_user_limit) return kCountless;
  const Resources& held = users_[bidder.user];
  const double limit = contest_.share(contest_.counted(bidder.bid->user_limit.value_or(Resources{})));
  if (contest_.share(held) > limit) return 0;
  Resources room;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    constexpr double kRounding = 1e-6;
    const double most = limit * static_cast<double>(contest_.ledger().total()[type]) + kRounding;
    room[type] = static_cast<std::int64_t>(most) - held[type];
  }
  return slots_in(room, bidder.size) + 1;  // The last container may overshoot.
}

std::int64_t Handout::allowed_in(const HeldQueue& queue, const Resources& size) const {
  if (!queue.is_capped) return kCountless;
  const Resources& maximum = contest_.ledger().queues()[queue.id].shares[partition_].maximum;
  const Resources& total = contest_.ledger().partitions()[partition_].total;
  Resources limited = size;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (maximum[type] >= total[type]) limited[type] = 0;
  }
  return slots_in(maximum - queue.held, limited);
}

bool Handout::is_before(const Bidder& left, const Bidder& right) const {
  if (left.leaf != right.leaf) {
    const auto [of_left, of_right] = where_paths_part(queues_, left.leaf, right.leaf);
    const auto rank = [](const HeldQueue& queue) {
      return std::tuple{queue.use >= 1, -queue.priority, queue.use, queue.id};
    };
    return rank(queues_[of_left]) < rank(queues_[of_right]);
  }
  const auto rank = [&](const Bidder& bidder) {
    const App& app = contest_.ledger().app(bidder.app);
    const bool is_fair = bidder.bid->order == Contender::Order::kFair;
    return std::tuple{is_fair ? contest_.share(bidder.held) : 0, -bidder.bid->priority, app.submitted, app.index};
  };
  return rank(left) < rank(right);
}

void Handout::set_held(HeldQueue& queue, const Resources& held) const {
  queue.held = held;
  queue.use =
      queue.guaranteed_share > 0 ? contest_.share(held) / queue.guaranteed_share : std::numeric_limits<double>::max();
}

}  // namespace fairway
