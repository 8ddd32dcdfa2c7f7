#include "scheduler/capacity/preemption/selectors/selection.h"

#include <algorithm>
#include <map>
#include <utility>

namespace fairway::capacity::preemption {

void Selection::clear() {
  victims_.clear();
  ids_.clear();
}

void Selection::add(const Victim& victim) {
  ids_.insert(victim.id);
  victims_.push_back(victim);
}

std::vector<Victim> Selection::by_attempt(std::size_t first) const {
  std::map<HadoopId, std::size_t> first_of_attempt;
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t index = first; index < victims_.size(); ++index) {
    const HadoopId attempt{victims_[index].id.app_sequence, victims_[index].id.attempt};
    places.emplace_back(first_of_attempt.try_emplace(attempt, index).first->second, index);
  }
  std::sort(places.begin(), places.end());
  std::vector<Victim> grouped;
  grouped.reserve(places.size());
  for (const auto& place : places) grouped.push_back(victims_[place.second]);
  return grouped;
}

}  // namespace fairway::capacity::preemption
