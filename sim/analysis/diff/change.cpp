#include "sim/analysis/diff/change.h"

#include <algorithm>

namespace fairway {

std::string_view name_of(Effect effect) {
  constexpr std::string_view kNames[] = {"same", "noise", "better", "worse", "changed"};
  return kNames[static_cast<std::size_t>(effect)];
}

Effect SubjectChange::effect() const {
  const auto has = [&](Effect wanted) { return std::ranges::count(changes, wanted, &Change::effect) > 0; };
  if (has(Effect::kBetter) != has(Effect::kWorse)) return has(Effect::kBetter) ? Effect::kBetter : Effect::kWorse;
  if (has(Effect::kBetter) || has(Effect::kChanged)) return Effect::kChanged;
  return has(Effect::kNoise) ? Effect::kNoise : Effect::kSame;
}

double SubjectChange::size() const {
  double largest = 0;
  for (const Change& change : changes) {
    if (!change.is_real() || change.measure.unit() != MeasureUnit::kTime) continue;
    largest = std::fmax(largest, std::abs(change.after - change.before));
  }
  return largest;
}

}  // namespace fairway
