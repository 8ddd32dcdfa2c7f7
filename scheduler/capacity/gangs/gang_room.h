#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/capacity/state/state.h"
#include "scheduler/gang/gang.h"

namespace fairway::capacity {

/// How many containers of one ask belong to a gang.
struct GangAsk {
  AskState* ask = nullptr;
  int count = 0;
};

struct GangTotal {
  int members = 0;
  Resources size;
};
GangTotal total_of(std::span<const GangAsk> asks);

/// A copy of the nodes to plan gangs on. Trying placements on the real accounts would disturb Hadoop's `float` sums.
/// It holds only the resource types that the calculator counts.
class GangRoom {
 public:
  /// Withholds some of the room on some nodes for as long as it lives.
  class Fence {
   public:
    explicit Fence(GangRoom& room) : placer_{room.placer()}, one_gpu_{room.state_.ledger.types().scale(kGpus)} {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence();
    void withhold(NodeId node, Resources amount);

   private:
    Placer& placer_;
    std::int64_t one_gpu_;
    std::vector<NodeId> nodes_;
  };

  GangRoom(const State& state, std::string placement, std::uint64_t seed);

  void note_change(NodeId node) { changed_.insert(node); }
  /// Nodes or the config changed. Shapes lose their ids.
  void start_over() { placer_.reset(); }
  /// Brings the copy up to date, as all that follows requires. Returns the nodes that had changed.
  std::set<NodeId> catch_up();

  Placer& placer() { return *placer_; }
  [[nodiscard]] const std::set<NodeId>& reserved_nodes() const { return reserved_; }
  std::vector<GangPart> parts_of(std::span<const GangAsk> asks) { return parts_of(*placer_, asks); }
  Occupant occupant_of(const Container& container) { return occupant_of(*placer_, container); }
  /// How many members would fit if nothing ran but the app's own containers.
  int members_that_ever_fit(const AppState& app, std::span<const GangAsk> asks);

 private:
  [[nodiscard]] Resources counted(const Resources& size) const;
  std::vector<GangPart> parts_of(Placer& placer, std::span<const GangAsk> asks) const;
  Occupant occupant_of(Placer& placer, const Container& container) const;
  void copy_empty_nodes();
  void copy_node(NodeId node);

  const State& state_;
  std::string placement_;
  std::uint64_t seed_;
  std::unique_ptr<Placer> placer_;
  std::unique_ptr<Placer> empty_;
  std::vector<std::vector<Occupant>> occupants_;  ///< By node.
  std::set<NodeId> reserved_;
  std::set<NodeId> changed_;
};

}  // namespace fairway::capacity
