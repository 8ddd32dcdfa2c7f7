#include "sim/analysis/tune/locks.h"

#include <algorithm>
#include <cmath>

#include "scheduler/base/spelling.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/text.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {
namespace {

bool names_setting(const std::string& typed, const Knob& knob) {
  return typed == knob.key || names_queue(typed, short_key(knob.key));
}

bool names_queue_above(const std::string& typed, const Knob& knob) {
  for (std::string_view path = knob.queue; !path.empty(); path = parent_of(path)) {
    if (names_queue(typed, path)) return true;
  }
  return false;
}

[[noreturn]] void refuse_name(const std::string& flag, const std::string& typed, const std::vector<Knob>& knobs) {
  std::vector<std::string> known;
  for (const Knob& knob : knobs) {
    const std::string key = short_key(knob.key);
    known.insert(known.end(), {key, key.substr(key.find('.') + 1), std::string{last_part_of(key)}, knob.queue,
                               std::string{last_part_of(knob.queue)}});
  }
  const std::optional<std::string> nearest = nearest_word(typed, known);
  throw InputError{{flag},
                   "'" + typed + "' names no setting that is tuned",
                   nearest && *nearest != typed ? "did you mean " + *nearest + "?" : "write it as root.etl.capacity"};
}

void confine(Knob& knob, double least, double most, const std::string& flag) {
  if (knob.confine(least, most)) return;
  throw InputError{
      {flag}, "no value that is tried for " + short_key(knob.key) + " keeps every lock and bound", "widen the bound"};
}

/// A share that is promised not to fall, or not to rise, keeps the same share of each ancestor from doing so.
void bind_ancestors(const Knob& bound, bool from_below, bool from_above, std::vector<Knob>& knobs) {
  if (bound.kind > Knob::Kind::kMaximum || bound.form == Knob::Form::kResources) return;
  for (Knob& knob : knobs) {
    if (knob.kind != bound.kind || knob.label != bound.label || !is_within(parent_of(bound.queue), knob.queue))
      continue;
    if (from_below) knob.lowest = std::min(std::max(knob.lowest, 0), knob.highest);
    if (from_above) knob.highest = std::max(std::min(knob.highest, 0), knob.lowest);
  }
}

void lock(const std::string& typed, std::vector<Knob>& knobs) {
  bool was_found = false;
  for (Knob& knob : knobs) {
    if (!names_setting(typed, knob) && !names_queue_above(typed, knob)) continue;
    was_found = true;
    confine(knob, knob.value(0), knob.value(0), "--lock");
    bind_ancestors(knob, true, true, knobs);
  }
  if (!was_found) refuse_name("--lock", typed, knobs);
}

/// The end of a bound is worth trying, round or not. Capacities cannot have it, since their steps must match.
void add_rung(double value, Knob& knob) {
  const auto place = std::ranges::lower_bound(knob.ladder, value - 1e-9);
  if (knob.kind == Knob::Kind::kCapacity || value <= 0 || (place != knob.ladder.end() && *place < value + 1e-9)) return;
  if (knob.lowest != -knob.today || knob.today + knob.highest + 1 != std::ssize(knob.ladder)) return;
  const bool is_below_today = value < knob.value(0);
  knob.ladder.insert(place, value);
  knob.today += is_below_today ? 1 : 0;
  knob.lowest = -knob.today;
  knob.highest += is_below_today ? 0 : 1;
}

void bound(const std::string& text, std::vector<Knob>& knobs) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..", equals);
  const auto refuse = [&] {
    return InputError{
        {"--bound"}, "'" + text + "' is not KEY=MIN..MAX", "write it as root.etl.capacity=40..70, or 40.."};
  };
  if (dots == std::string::npos) throw refuse();
  const auto read_end = [&](const std::string& end) {
    const std::optional<double> number = parse_number(end);
    if (!number && !strip_blanks(end).empty()) throw refuse();
    return number;
  };
  const std::optional<double> least = read_end(text.substr(equals + 1, dots - equals - 1));
  const std::optional<double> most = read_end(text.substr(dots + 2));
  if (least.value_or(0) > most.value_or(HUGE_VAL)) throw refuse();

  const std::string typed{strip_blanks(std::string_view{text}.substr(0, equals))};
  bool was_found = false;
  for (Knob& knob : knobs) {
    if (!names_setting(typed, knob)) continue;
    was_found = true;
    if (knob.kind == Knob::Kind::kChoice) {
      confine(knob, least ? knob.value(knob.position_of(spell_number(*least))) : 0,
              most ? knob.value(knob.position_of(spell_number(*most))) : HUGE_VAL, "--bound");
      continue;
    }
    add_rung(least.value_or(0), knob);
    add_rung(most.value_or(0), knob);
    confine(knob, least.value_or(0), most.value_or(HUGE_VAL), "--bound");
    bind_ancestors(knob, least.has_value(), most.has_value(), knobs);
  }
  if (!was_found) refuse_name("--bound", typed, knobs);
}

}  // namespace

void apply_locks(const Locks& locks, const Scenario& scenario, std::vector<Knob>& knobs) {
  for (const std::string& text : locks.bounds) bound(text, knobs);
  for (const std::string& list : locks.kept) {
    for (const std::string& typed : split_list(list)) lock(typed, knobs);
  }
  for (Knob& knob : knobs) {
    const auto sets_it = [&](const ScenarioEvent& event) { return event.set.find(knob.key) != nullptr; };
    if (locks.fixed_keys.contains(knob.key) || std::ranges::any_of(scenario.events, sets_it)) {
      confine(knob, knob.value(0), knob.value(0), "--bound");
    }
  }
}

}  // namespace fairway
