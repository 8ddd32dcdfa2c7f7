#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "scheduler/capacity/preemption/selectors/victims.h"

namespace fairway::capacity::preemption {

/// The victims that a round has chosen so far.
class Selection {
 public:
  void clear();
  void add(const Victim& victim);
  [[nodiscard]] bool contains(const Victim& victim) const { return ids_.contains(victim.id); }
  [[nodiscard]] std::size_t size() const { return victims_.size(); }
  [[nodiscard]] std::span<const Victim> victims() const { return victims_; }

  /// Those chosen from the `first` on, as Hadoop goes through them: each attempt's together, and otherwise as chosen.
  [[nodiscard]] std::vector<Victim> by_attempt(std::size_t first = 0) const;

 private:
  std::vector<Victim> victims_;
  std::set<HadoopId> ids_;
};

}  // namespace fairway::capacity::preemption
