#include "scheduler/gang/reclaim/victim_set.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace fairway::reclaim {

VictimSet::VictimSet(GangNodes& nodes, const Quotas& quotas, const Gang& gang, std::span<const GangLimit> limits)
    : nodes_{nodes},
      ledger_{nodes.ledger()},
      quotas_{quotas},
      gang_{gang},
      partition_{gang.hardest_part(nodes.placer()).partition},
      limits_{limits},
      given_back_(ledger_.queues().size()) {
  for (const GangLimit& limit : limits) used_.push_back(limit.used);
  for (const GangPart& part : gang.parts) shortfall_ += nodes.placer().shape(part.shape).size * part.count;
  for (const NodeRoom& node : nodes.placer().nodes()) {
    if (node.live) shortfall_ -= node.free;
  }
}

bool VictimSet::is_charged_here(ContainerId id) const {
  return ledger_.nodes()[ledger_.container(id).node].partition == partition_ && nodes_.is_charged(id);
}

bool VictimSet::may_add(const Victim& victim) const {
  if (std::ranges::all_of(victim.containers, [&](ContainerId id) { return contains(id); })) return false;
  if (const auto shed = tasks_shed_.find(victim.app);
      victim.harm() == Harm::kShrinks && shed != tasks_shed_.end() && shed->second >= victim.spare_tasks) {
    return false;
  }
  Resources given;
  for (const ContainerId id : victim.containers) {
    if (!contains(id) && is_charged_here(id)) given += *ledger_.container(id).size;
  }
  return std::ranges::all_of(victim.borrowers, [&](QueueId queue) {
    const Resources kept = quotas_.held(queue, partition_) - given_back_[queue] - given;
    const auto could_go_last = [&](const Victim* last) {
      return std::ranges::count(last->borrowers, queue) > 0 &&
             !quotas_.is_within_guarantee(ledger_, queue, partition_, kept + last->essential);
    };
    return could_go_last(&victim) || std::ranges::any_of(members_, could_go_last);
  });
}

void VictimSet::add(const Victim& victim) {
  members_.push_back(&victim);
  if (victim.harm() == Harm::kShrinks) ++tasks_shed_[victim.app];
  for (const ContainerId id : victim.containers) {
    if (id >= times_chosen_.size()) times_chosen_.resize(id + 1);
    if (times_chosen_[id]++ == 0) account(id, 1);
  }
}

void VictimSet::remove(const Victim& victim) {
  const auto member = std::find(members_.rbegin(), members_.rend(), &victim);
  assert(member != members_.rend());
  members_.erase(std::next(member).base());
  if (victim.harm() == Harm::kShrinks) --tasks_shed_[victim.app];
  for (const ContainerId id : victim.containers) {
    if (--times_chosen_[id] == 0) account(id, -1);
  }
}

void VictimSet::shrink_to(std::size_t size) {
  while (members_.size() > size) remove(*members_.back());
}

void VictimSet::account(ContainerId id, int sign) {
  Placer& placer = nodes_.placer();
  const Occupant occupant = nodes_.occupant(id);
  if (sign > 0) {
    placer.release(occupant.shape, occupant.spot);
  } else {
    placer.take(occupant.shape, occupant.spot);
  }
  shortfall_ -= placer.shape(occupant.shape).size * sign;
  const Container& container = ledger_.container(id);
  const Resources change = *container.size * sign;
  for (std::size_t place = 0; place < limits_.size(); ++place) {
    if (limits_[place].covers(nodes_, id)) used_[place] -= change;
  }
  if (!is_charged_here(id)) return;
  for (QueueId queue = ledger_.app(container.app).queue; queue != kNoId; queue = ledger_.queues()[queue].parent) {
    given_back_[queue] += change;
  }
}

std::vector<ContainerId> VictimSet::containers() const {
  std::vector<ContainerId> ids;
  for (const Victim* victim : members_) ids.insert(ids.end(), victim->containers.begin(), victim->containers.end());
  std::ranges::sort(ids, {}, [&](ContainerId id) {
    return std::pair{ledger_.container(id).stage == kMasterStage, ledger_.container(id).serial};
  });
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

Loss VictimSet::loss() const {
  Loss sum;
  for (const Victim* victim : members_) sum = sum + victim->loss;
  return sum;
}

bool VictimSet::is_within_limits() const {
  for (std::size_t place = 0; place < limits_.size(); ++place) {
    if (!limits_[place].admits_gang_beside(used_[place])) return false;
  }
  return true;
}

bool VictimSet::relieves_a_limit(const Victim& victim) const {
  for (std::size_t place = 0; place < limits_.size(); ++place) {
    const GangLimit& limit = limits_[place];
    if (limit.admits_gang_beside(used_[place])) continue;
    if (std::ranges::any_of(victim.containers, [&](ContainerId id) { return limit.covers(nodes_, id); })) return true;
  }
  return false;
}

bool VictimSet::lets_gang_start() {
  return shortfall_.fits_in({}) && is_within_limits() && gang_fits(nodes_.placer(), gang_);
}

}  // namespace fairway::reclaim
