#include "sim/analysis/tune/space.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/config_view.h"
#include "scheduler/config/settings/keys.h"

namespace fairway {

Space::Space(std::vector<Knob> knobs) : knobs_{std::move(knobs)}, family_(knobs_.size()) {
  std::map<std::tuple<std::string_view, std::string, Knob::Form>, std::size_t> families;
  std::map<std::tuple<std::string, std::string, Knob::Form>, std::size_t> maximums;
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    Knob& knob = knobs_[index];
    if (knob.kind == Knob::Kind::kMaximum) maximums[{knob.queue, knob.label, knob.form}] = index;
    if (knob.kind != Knob::Kind::kCapacity) continue;
    const auto [family, is_new] =
        families.try_emplace({parent_of(knob.queue), knob.label, knob.form}, families_.size());
    if (is_new) families_.emplace_back();
    families_[family_[index] = family->second].push_back(index);

    const auto maximum = maximums.find({knob.queue, knob.label, knob.form});
    if (maximum == maximums.end() || knobs_[maximum->second].value(0) < knob.value(0)) continue;
    capped_.emplace_back(index, maximum->second);
    if (!knob.confine(0, knobs_[maximum->second].value(knobs_[maximum->second].highest))) {
      throw InputError{{"--bound"}, "the capacity of " + knob.queue + " would be above its maximum"};
    }
  }
  for (const std::vector<std::size_t>& family : families_) {
    int lowest = 0;
    int highest = 0;
    for (const std::size_t member : family) {
      lowest += knobs_[member].lowest;
      highest += knobs_[member].highest;
    }
    if (lowest > 0 || highest < 0) {
      throw InputError{{"--bound"},
                       "within these locks and bounds, " + knobs_[family.front()].queue +
                           " and its siblings cannot keep the sum of their capacities"};
    }
    for (const std::size_t member : family) {  // A queue can move only as far as its siblings make way.
      Knob& knob = knobs_[member];
      std::tie(knob.lowest, knob.highest) =
          std::pair{std::max(knob.lowest, knob.highest - highest), std::min(knob.highest, knob.lowest - lowest)};
    }
  }
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    if (knobs_[index].is_free()) free_.push_back(index);
  }
}

std::vector<std::size_t> Space::numeric_knobs() const {
  std::vector<std::size_t> numeric = free_;
  std::erase_if(numeric, [&](std::size_t index) { return knobs_[index].kind == Knob::Kind::kChoice; });
  return numeric.empty() ? free_ : numeric;
}

Point Space::settled(Point point, std::optional<std::size_t> held) const {
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    point[index] = std::clamp(point[index], knobs_[index].lowest, knobs_[index].highest);
  }
  for (const std::vector<std::size_t>& family : families_) mend_sum(family, held, point);
  for (const auto& [capacity, maximum] : capped_) {
    const double least = knobs_[capacity].value(point[capacity]);
    while (point[maximum] < knobs_[maximum].highest && knobs_[maximum].value(point[maximum]) < least) ++point[maximum];
  }
  return point;
}

/// Step by step, each from the sibling that has given least for its room, so that they give in proportion.
void Space::mend_sum(const std::vector<std::size_t>& family, std::optional<std::size_t> held, Point& point) const {
  int excess = 0;
  for (const std::size_t member : family) excess += point[member];
  const int way = excess > 0 ? -1 : 1;
  std::vector<int> given(family.size());
  for (; excess != 0; excess += way) {
    std::size_t giver = 0;
    double best = -1;
    for (std::size_t place = 0; place < family.size(); ++place) {
      const Knob& knob = knobs_[family[place]];
      const int room = way < 0 ? point[family[place]] - knob.lowest : knob.highest - point[family[place]];
      const double claim = room == 0 ? -1 : family[place] == held ? 0 : room / (given[place] + 1.0);
      if (claim > best) std::tie(giver, best) = std::pair{place, claim};
    }
    point[family[giver]] += way;
    ++given[giver];
  }
}

double Space::distance(const Point& point) const {
  constexpr double kWeightOfGuarantees = 5;
  double distance = 0;
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    if (point[index] == 0) continue;
    const double moved = std::abs(point[index]) / static_cast<double>(knobs_[index].ladder.size());
    // A setting of the whole cluster touches every queue.
    distance += short_key(knobs_[index].key) == knobs_[index].key ? 1 : 0;
    distance += 1 + moved * (knobs_[index].kind == Knob::Kind::kCapacity ? kWeightOfGuarantees : 1);
  }
  return distance;
}

Point Space::with(Point from, const Assignments& settings) const {
  std::optional<std::size_t> held;
  for (const std::size_t index : free_) {
    const auto setting = settings.find(knobs_[index].key);
    if (setting == settings.end()) continue;
    from[index] = knobs_[index].position_of(setting->second);
    if (knobs_[index].kind == Knob::Kind::kCapacity && from[index] > 0) held = index;
  }
  return settled(std::move(from), held);
}

Assignments Space::changes(const Point& point) const {
  Assignments changes;
  for (std::size_t index = 0; index < knobs_.size(); ++index) {
    const Knob& knob = knobs_[index];
    if (point[index] == 0) continue;
    if (knob.kind == Knob::Kind::kChoice) {
      changes[knob.key] = knob.words[knob.today + point[index]];
      continue;
    }
    changes[knob.key] = knob.form == Knob::Form::kResources
                            ? spell_resources(index, point)
                            : spell_number(knob.value(point[index])) + (knob.form == Knob::Form::kWeight ? "w" : "");
  }
  return changes;
}

/// The siblings that move share what they had of each other resource by their new memory, so its sum stays too.
std::string Space::spell_resources(std::size_t index, const Point& point) const {
  const auto growth = [&](std::size_t each) { return knobs_[each].value(point[each]) / knobs_[each].value(0); };
  std::string text = "[memory=" + spell_number(knobs_[index].value(point[index]));
  for (const auto& [resource, today] : knobs_[index].other_resources) {
    double pool = 0;
    double claims = 0;
    double claims_before = 0;
    for (const std::size_t member : family_of(index)) {
      for (const auto& [name, amount] : knobs_[member].other_resources) {
        if (name != resource || point[member] == 0) continue;
        pool += amount;
        claims += amount * growth(member);
        claims_before += member < index ? amount * growth(member) : 0;
      }
    }
    const double own = today * growth(index);
    const double amount =
        claims == 0 ? std::ceil(own)
                    : std::round(pool * (claims_before + own) / claims) - std::round(pool * claims_before / claims);
    text.append(",").append(resource).append("=").append(spell_number(amount));
  }
  return text + "]";
}

}  // namespace fairway
