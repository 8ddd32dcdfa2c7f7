#include "scheduler/capacity/skipping/counter_log.h"

#include <algorithm>
#include <limits>

#include "scheduler/capacity/allocation/locality.h"
#include "scheduler/capacity/allocation/starvation.h"

namespace fairway::capacity {
namespace {

constexpr std::int64_t kEndlessRounds = std::numeric_limits<std::int64_t>::max();

/// A counter that was reset falls, unless it stands still from round to round.
bool is_steady(const State& state, std::int64_t before, std::int64_t after) {
  return after == before || (after > before && before >= longest_delay(state));
}

std::int64_t rounds_before_starving(const State& state, const AskState& ask, std::int64_t retries_before) {
  if (may_take_another_after(state, ask, retries_before)) return kEndlessRounds;
  if (may_take_another_after(state, ask, ask.failed_retries)) return 0;
  const std::optional<std::int64_t> enough = retries_that_earn_another(state, ask);
  if (!enough) return kEndlessRounds;
  // Its reservations may lie in several partitions, whose rounds share what is left.
  const auto partitions = static_cast<std::int64_t>(state.partition_count());
  const std::int64_t rounds = (*enough - 1 - ask.failed_retries) / (std::ssize(ask.reservations) * partitions);
  return std::max<std::int64_t>(0, partitions > 1 ? rounds - 1 : rounds);
}

}  // namespace

std::int64_t CounterLog::finish(const State& state) {
  std::ranges::stable_sort(entries_, {}, &Entry::ask);
  const auto same_ask = [](const Entry& left, const Entry& right) { return left.ask == right.ask; };
  entries_.erase(std::unique(entries_.begin(), entries_.end(), same_ask), entries_.end());
  std::int64_t rounds = kEndlessRounds;
  for (Entry& entry : entries_) {
    const AskState& ask = *entry.ask;
    if (ask.names_places() && !is_steady(state, entry.missed, ask.missed_opportunities)) return 0;
    if (!is_steady(state, entry.missed_in_default_partition, ask.missed_in_default_partition)) return 0;
    if (ask.failed_retries != entry.failed_retries) {
      rounds = std::min(rounds, rounds_before_starving(state, ask, entry.failed_retries));
    }
    entry.missed = ask.names_places() ? ask.missed_opportunities - entry.missed : 0;
    entry.missed_in_default_partition = ask.missed_in_default_partition - entry.missed_in_default_partition;
    entry.failed_retries = ask.failed_retries - entry.failed_retries;
  }
  return rounds;
}

void CounterLog::repeat(std::int64_t rounds) const {
  // No threshold lies beyond Java's int, and years of rounds would overflow.
  const auto raise = [rounds = std::min<std::int64_t>(rounds, INT32_MAX)](std::int64_t& counter, std::int64_t step) {
    counter = std::min<std::int64_t>(counter + step * rounds, INT32_MAX);
  };
  for (const Entry& entry : entries_) {
    raise(entry.ask->missed_opportunities, entry.missed);
    raise(entry.ask->missed_in_default_partition, entry.missed_in_default_partition);
    raise(entry.ask->failed_retries, entry.failed_retries);
  }
}

}  // namespace fairway::capacity
