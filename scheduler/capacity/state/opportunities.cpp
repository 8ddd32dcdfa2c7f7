#include "scheduler/capacity/state/opportunities.h"

#include <algorithm>

#include "scheduler/capacity/allocation/locality.h"
#include "scheduler/capacity/allocation/starvation.h"
#include "scheduler/capacity/skipping/counter_log.h"
#include "scheduler/capacity/skipping/retries.h"

namespace fairway::capacity {
namespace {

void before_counting(const State& state, AskState& ask) {
  if (state.news.log != nullptr) state.news.log->remember(ask);
}

/// A log judges the counters of a whole round by itself.
void note_threshold(State& state) {
  if (state.news.log == nullptr) state.note_change();
}

WalkTrace::Room least_room_for(const State& state, const AskState& ask, const Terms& terms) {
  constexpr std::int64_t kAny = INT64_MIN / 2;  // A node's room can be below zero.
  if (terms.may_reserve) return WalkTrace::Room::of(kAny, kAny, kAny);
  if (!state.calculator.is_dominant()) return WalkTrace::Room::of(ask.size.memory_mib(), kAny, kAny);
  return ask.size;
}

}  // namespace

std::int64_t count_opportunity(State& state, AskState& ask) {
  before_counting(state, ask);
  if (ask.names_places()) count_skipped_retries(state, ask);
  return ++ask.missed_opportunities;
}

void pass_up(State& state, AskState& ask, const Terms& terms) {
  if (!ask.relax) --ask.missed_opportunities;
  if (state.news.log != nullptr) return;
  WalkTrace& trace = *state.news.trace;
  if (terms.may_start || terms.may_reserve) {
    const bool is_plain = ask.relax && state.gangs == nullptr;
    trace.add({&ask, ask.size, is_plain, terms.may_start, terms.may_reserve, least_room_for(state, ask, terms)});
  }
  if (!ask.relax || !ask.names_places()) return;
  trace.counters.push_back(&ask.missed_opportunities);
  if (!is_done_waiting(state, ask, ask.missed_opportunities)) trace.repeats = false;
}

bool count_default_opportunity(State& state, AskState& ask, Mode mode) {
  before_counting(state, ask);
  state.news.trace->counters.push_back(&ask.missed_in_default_partition);
  if (++ask.missed_in_default_partition >= state.ledger.live_nodes()) return true;
  if (mode == Mode::kBorrowedLabel) state.news.trace->repeats = false;
  return false;
}

void reset_opportunities(State& state, AskState& ask, bool of_places, bool of_default_partition) {
  before_counting(state, ask);
  if (of_places) ask.missed_opportunities = 0;
  if (of_default_partition) ask.missed_in_default_partition = 0;
  state.news.trace->repeats = false;
  note_threshold(state);
}

void count_failed_retry(State& state, AskState& ask, bool is_renewed) {
  if (skips_retries(state, ask)) return;
  before_counting(state, ask);
  const bool could_take = may_take_another_after(state, ask, ask.failed_retries);
  ask.failed_retries += is_renewed ? 1 : 0;
  const bool may_end_delay = ++ask.missed_opportunities <= longest_delay(state);
  if (may_end_delay || could_take != may_take_another_after(state, ask, ask.failed_retries)) note_threshold(state);
}

bool has_starved(const State& state, AskState& ask) {
  if (!skips_retries(state, ask)) return may_take_another_after(state, ask, ask.failed_retries);
  if (ask.cannot_starve_before <= state.clock.now()) {
    if (may_take_another_after(state, ask, ask.failed_retries)) return true;
    count_skipped_retries(state, ask);
    if (may_take_another_after(state, ask, ask.failed_retries)) return true;
    const std::optional<std::int64_t> enough = retries_that_earn_another(state, ask);
    ask.cannot_starve_before = enough ? retry_reaching(state, ask, *enough) : kNever;
  }
  Moment& holds_until = state.news.trace->holds_until;
  holds_until = std::min(holds_until, ask.cannot_starve_before);
  return false;
}

}  // namespace fairway::capacity
