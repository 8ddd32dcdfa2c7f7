#include "scheduler/gang/reclaim/victim_search.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "scheduler/gang/reclaim/victim_set.h"

namespace fairway::reclaim {
namespace {

/// Every subset is tried of at most this many victims.
constexpr std::size_t kMostForExhaustiveSearch = 10;

/// The problem is a weighted set cover. A greedy pass for each domain gives a good set, and a search of all sets
/// then gives the best, unless too many victims could be part of a better one.
class VictimSearch {
 public:
  VictimSearch(GangNodes& nodes, const Quotas& quotas, const Gang& gang, std::span<const GangLimit> limits,
               std::vector<Victim> victims)
      : ledger_{nodes.ledger()},
        placer_{nodes.placer()},
        gang_{gang},
        partition_{gang.hardest_part(placer_).partition},
        victims_{std::move(victims)},
        set_{nodes, quotas, gang, limits} {
    std::ranges::stable_sort(victims_, [](const Victim& left, const Victim& right) {
      return left.loss * (1 / left.share) < right.loss * (1 / right.share);
    });
  }

  std::optional<Reclaim> run() {
    for (const Victim& victim : victims_) set_.add(victim);
    const bool is_possible = set_.lets_gang_start();
    set_.shrink_to(0);
    if (!is_possible) return std::nullopt;

    list_by_node();
    for (const std::vector<NodeId>& domain : placer_.domains(gang_.topology.required)) {
      if (clear_nodes(domain) && relieve_limits() && set_.lets_gang_start()) keep_if_best();
      set_.shrink_to(0);
    }
    std::vector<const Victim*> milder;
    for (const Victim& victim : victims_) {
      if (!best_ || victim.loss < best_loss_) milder.push_back(&victim);
    }
    if (milder.size() <= kMostForExhaustiveSearch) try_subsets(milder);
    return best_ ? std::optional{carry_out(*best_)} : std::nullopt;
  }

 private:
  struct Tenant {
    const Victim* victim = nullptr;
    double share_on_node = 0;
  };

  void list_by_node() {
    by_node_.resize(ledger_.nodes().size());
    for (const Victim& victim : victims_) {
      for (const ContainerId id : victim.containers) {
        std::vector<Tenant>& tenants = by_node_[ledger_.container(id).node];
        if (tenants.empty() || tenants.back().victim != &victim) tenants.push_back({&victim});
        tenants.back().share_on_node += share_of(ledger_, partition_, *ledger_.container(id).size);
      }
    }
  }

  /// Places one member after another, and clears a node whenever none has room.
  bool clear_nodes(std::span<const NodeId> domain) {
    std::vector<GangMember> placed;
    const auto place = [&](const GangPart& part) {
      for (int missing = part.count; missing > 0; --missing) {
        std::optional<Spot> spot = placer_.first_fit_among(part.shape, domain);
        if (!spot && clear_cheapest_node(part.shape, domain, share_of(ledger_, partition_, part.size) * missing)) {
          spot = placer_.first_fit_among(part.shape, domain);
        }
        if (!spot) return false;
        placed.push_back({part.stage, part.shape, placer_.take(part.shape, *spot)});
      }
      return true;
    };
    const bool has_room = std::ranges::all_of(gang_.hardest_first(placer_), place);
    for (const GangMember& member : placed) placer_.release(member.shape, member.spot);
    return has_room;
  }

  bool clear_cheapest_node(ShapeId shape, std::span<const NodeId> domain, double missing_share) {
    const std::size_t before = set_.members().size();
    NodeId cheapest = kNoId;
    std::optional<Loss> least;
    for (const NodeId node : domain) {
      if (const std::optional<Loss> loss = clear_node(shape, node, missing_share, least)) {
        cheapest = node;
        least = loss;
      }
      set_.shrink_to(before);
    }
    return least && clear_node(shape, cheapest, missing_share, std::nullopt);
  }

  /// Adds victims until the shape fits, and returns their loss if it stays below `bound`. A victim that also frees
  /// other nodes counts only in part, as far as the gang has a use for those.
  std::optional<Loss> clear_node(ShapeId shape, NodeId node, double missing_share, const std::optional<Loss>& bound) {
    if (!placer_.nodes()[node].suits(placer_.shape(shape))) return std::nullopt;
    Loss sum;
    for (const Tenant& tenant : by_node_[node]) {
      const Victim& victim = *tenant.victim;
      if (!relieves(victim, placer_.shape(shape), node) || !set_.may_add(victim)) continue;
      sum = sum + victim.loss * std::min(1.0, tenant.share_on_node / std::min(victim.share, missing_share));
      if (bound && !(sum < *bound)) return std::nullopt;
      set_.add(victim);
      if (placer_.fits(shape, node)) return sum;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool relieves(const Victim& victim, const Shape& shape, NodeId node) const {
    return std::ranges::any_of(victim.containers, [&](ContainerId id) {
      const Container& container = ledger_.container(id);
      return container.node == node && !set_.contains(id) && placer_.nodes()[node].is_short_of(shape, *container.size);
    });
  }

  bool relieve_limits() {
    for (const Victim& victim : victims_) {
      if (set_.is_within_limits()) break;
      if (set_.relieves_a_limit(victim) && set_.may_add(victim)) set_.add(victim);
    }
    return set_.is_within_limits();
  }

  /// First spares each victim that the gang can do without, from the greatest loss down.
  void keep_if_best() {
    std::vector<const Victim*> by_loss = set_.members();
    std::ranges::stable_sort(by_loss, [](const Victim* left, const Victim* right) { return right->loss < left->loss; });
    for (const Victim* victim : by_loss) {
      set_.remove(*victim);
      if (!set_.lets_gang_start()) set_.add(*victim);
    }
    if (best_ && !(set_.loss() < best_loss_)) return;
    best_ = set_.members();
    best_loss_ = set_.loss();
  }

  void try_subsets(std::span<const Victim* const> undecided) {
    for (; !undecided.empty(); undecided = undecided.subspan(1)) {
      const Victim& victim = *undecided.front();
      if ((best_ && !(set_.loss() + victim.loss < best_loss_)) || !set_.may_add(victim)) continue;
      set_.add(victim);
      if (set_.lets_gang_start()) {
        best_ = set_.members();
        best_loss_ = set_.loss();
      } else {
        try_subsets(undecided.subspan(1));
      }
      set_.remove(victim);
    }
  }

  Reclaim carry_out(const std::vector<const Victim*>& victims) {
    for (const Victim* victim : victims) set_.add(*victim);
    Reclaim reclaim{set_.containers(), choose_gang(placer_, gang_).value_or(std::vector<GangMember>{})};
    assert(std::ssize(reclaim.members) == gang_.members());
    set_.shrink_to(0);
    return reclaim;
  }

  const Ledger& ledger_;
  Placer& placer_;
  const Gang& gang_;
  PartitionId partition_;
  std::vector<Victim> victims_;  ///< By their loss for the room that they free.
  VictimSet set_;
  std::vector<std::vector<Tenant>> by_node_;
  std::optional<std::vector<const Victim*>> best_;
  Loss best_loss_;
};

}  // namespace

std::optional<Reclaim> search_victims(GangNodes& nodes, const Quotas& quotas, const Gang& gang,
                                      std::span<const GangLimit> limits, std::vector<Victim> victims) {
  if (victims.empty()) return std::nullopt;
  return VictimSearch{nodes, quotas, gang, limits, std::move(victims)}.run();
}

}  // namespace fairway::reclaim
