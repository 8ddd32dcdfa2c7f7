#include "sim/analysis/causes/what_if/attribution.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "sim/analysis/causes/what_if/node_survey.h"
#include "sim/analysis/causes/what_if/reliefs.h"

namespace fairway {
namespace {

/// A lifting counts if it meets the ask, or gives the app this part of what it would then hold.
constexpr double kLeastGain = 0.1;
/// A cause that comes earlier in the order of naming is preferred while it gains this part of what the best does.
constexpr double kNearlyAsGood = 0.8;

bool is_lack_of_room(Cause cause) {
  return cause == Cause::kClusterFull || cause == Cause::kBorrowed || cause == Cause::kFragmentation;
}

/// Whether only the policy can judge it, or no other lifting could help.
bool stands_as_seen(Contest& contest, const OpenWait& wait) {
  switch (wait.seen.cause) {
    case Cause::kHeartbeat:
    case Cause::kDeadlock:
    case Cause::kTopology:
      return true;
    case Cause::kLabel:
      if (wait.seen.queue != kNoId) return true;
      break;
    default:
      break;
  }
  return contest.bid(wait.app).size.is_zero() || !could_ever_fit(contest, wait.app);
}

std::int64_t containers_held(Contest& contest, AppId app) {
  const Bid& bid = contest.bid(app);
  const double each = contest.share(bid.size);
  const double held = contest.share(contest.counted(contest.holdings().of_app(app, bid.partition)));
  return each > 0 && bid.stage != kMasterStage ? static_cast<std::int64_t>(held / each) : 0;
}

/// The leaf whose containers preemption would have to take.
QueueId holder_of_room(Contest& contest, AppId app, const Relief& relief) {
  if (relief.rival_queue != kNoId) return relief.rival_queue;
  const Bid& bid = contest.bid(app);
  const QueueId leaf = contest.ledger().app(app).queue;
  for (const QueueId borrower : contest.borrowers(bid.partition)) {
    if (borrower != leaf) return borrower;
  }
  const Resources& own = contest.holdings().of_app(app, bid.partition);
  return own == contest.holdings().of_queue(leaf, bid.partition) ? QueueId{kNoId} : leaf;
}

std::string words_for(Contest& contest, const OpenWait& wait, const Relief& relief) {
  const bool is_as_seen = relief.cause == wait.seen.cause && relief.rival_queue == kNoId &&
                          (relief.queue == kNoId || relief.queue == wait.seen.queue);
  std::string words =
      is_as_seen && !wait.seen.detail.empty() ? wait.seen.detail : describe_relief(contest, wait.app, relief);
  const bool is_about_holders = relief.rival_queue != kNoId || relief.cause == Cause::kClusterFull;
  if (contest.policy() != nullptr && is_about_holders) {
    const QueueId holder = holder_of_room(contest, wait.app, relief);
    const std::string obstacle = holder != kNoId ? contest.policy()->explain_preemption(wait.app, holder) : "";
    if (!obstacle.empty()) words += "; " + obstacle;
  }
  if (is_limit_on_admission(wait.seen.cause) && !is_as_seen) {
    words += fmt::format("; it is not admitted yet ({})", name_of(wait.seen.cause));
  }
  return words;
}

Attribution attribute_to(Contest& contest, const OpenWait& wait, const Relief& relief, bool with_words) {
  return {{relief.cause, with_words ? words_for(contest, wait, relief) : "", relief.queue},
          relief.rival_queue,
          relief.rival != kNoId ? contest.ledger().app(relief.rival).index : std::uint32_t{kNoId}};
}

/// Where no lifting gains enough. A limit stands while there is room behind it.
Relief last_resort(Contest& contest, const OpenWait& wait, bool has_room) {
  const Reason& seen = wait.seen;
  const bool is_limit =
      is_limit_on_admission(seen.cause) || seen.cause == Cause::kUserLimit || seen.cause == Cause::kQueueMaximum;
  const bool is_gang_without_room = seen.cause == Cause::kGang && contest.bid(wait.app).is_gang && seen.queue == kNoId;
  if (is_lack_of_room(seen.cause) || (is_limit && !has_room) || (is_gang_without_room && !has_room)) return {};
  return {.cause = seen.cause, .queue = seen.queue};
}

}  // namespace

bool was_overtaken(const Holdings& holdings, std::uint64_t first_serial, std::uint64_t own_starts) {
  return holdings.next_serial() - first_serial - own_starts > own_starts;
}

Attribution weigh_causes(Contest& contest, const OpenWait& wait, bool with_words) {
  if (stands_as_seen(contest, wait)) return {wait.seen};
  auto [reliefs, has_room] = find_reliefs(contest, wait.app, wait.seen, wait.first_serial);
  const std::int64_t wanted = contest.bid(wait.app).wanted;
  const std::int64_t held = containers_held(contest, wait.app);
  std::erase_if(reliefs, [&](const Relief& relief) {
    return relief.extra < wanted &&
           static_cast<double>(relief.extra) < kLeastGain * static_cast<double>(held + relief.extra);
  });
  if (reliefs.empty()) return attribute_to(contest, wait, last_resort(contest, wait, has_room), with_words);

  const auto most = static_cast<double>(std::ranges::max_element(reliefs, {}, &Relief::extra)->extra);
  const Relief& named = *std::ranges::find_if(
      reliefs, [&](const Relief& relief) { return static_cast<double>(relief.extra) >= kNearlyAsGood * most; });
  Attribution attribution = attribute_to(contest, wait, named, with_words);
  if (!with_words) return attribution;
  std::string others;
  for (const Relief& relief : reliefs) {
    if (&relief != &named) others += fmt::format("{}{}", others.empty() ? "" : ", ", name_of(relief.cause));
  }
  if (!others.empty()) attribution.reason.detail += "; also in its way: " + others;
  return attribution;
}

Attribution guess_cause(Contest& contest, const OpenWait& wait, bool with_words) {
  if (!is_lack_of_room(wait.seen.cause)) return {wait.seen};
  const Bid& bid = contest.bid(wait.app);
  const QueueId leaf = contest.ledger().app(wait.app).queue;
  const AppId rival = contest.holdings().last_served(bid.partition);
  const std::vector<QueueId>& borrowers = contest.borrowers(bid.partition);
  Relief relief{.cause = wait.seen.cause == Cause::kFragmentation ? Cause::kFragmentation : Cause::kClusterFull};
  if (!borrowers.empty() && borrowers.front() != leaf && is_under_guarantee(contest, wait.app)) {
    relief = {.cause = Cause::kBorrowed, .queue = leaf, .rival_queue = borrowers.front()};
  } else if (rival != kNoId && rival != wait.app &&
             was_overtaken(contest.holdings(), wait.first_serial, wait.own_starts)) {
    relief = {.cause = Cause::kOrder, .rival_queue = contest.ledger().app(rival).queue, .rival = rival};
  }
  return attribute_to(contest, wait, relief, with_words);
}

}  // namespace fairway
