#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/capacity/state/state.h"
#include "scheduler/gang/gang_nodes.h"

namespace fairway::capacity {

/// How many containers of one ask belong to a gang.
struct GangAsk {
  AskState* ask = nullptr;
  int count = 0;
};

struct GangTotal {
  int members = 0;
  Amounts size;
};
GangTotal total_of(std::span<const GangAsk> asks);

/// A copy of the nodes to plan gangs on. Trying placements on the real accounts would disturb Hadoop's `float` sums.
/// It holds only the resource types that the calculator counts.
class NodeCopy final : public GangNodes {
 public:
  /// Withholds some of the room on some nodes for as long as it lives.
  class Fence {
   public:
    explicit Fence(NodeCopy& nodes) : placer_{nodes.placer()} {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence();
    void withhold(NodeId node, const Amounts& amount);

   private:
    Placer& placer_;
    std::vector<NodeId> nodes_;
  };

  NodeCopy(const State& state, std::string placement, std::uint64_t seed);

  void note_change(NodeId node) { changed_.insert(node); }
  /// Nodes or the config changed. Shapes lose their ids.
  void start_over() { placer_.reset(); }
  /// Brings the copy up to date, as all that follows requires. Returns the nodes that had changed.
  std::set<NodeId> catch_up();

  [[nodiscard]] const Ledger& ledger() const override { return state_.ledger; }
  Placer& placer() override { return *placer_; }
  Occupant occupant(ContainerId id) override { return occupant_of(state_.ledger.container(id)); }
  [[nodiscard]] Millis freed_at(NodeId node, Millis due) const override {
    return due >= kForever ? kForever : state_.clock.first_heartbeat(node, {due, 0}).time;
  }

  [[nodiscard]] Amounts counted(const Amounts& size) const;
  [[nodiscard]] const std::set<NodeId>& reserved_nodes() const { return reserved_; }
  Gang gang_of(std::span<const GangAsk> asks) { return gang_of(*placer_, asks); }
  Occupant occupant_of(const Container& container) { return occupant_of(*placer_, container); }
  /// The reason, if the gang would not fit even if nothing ran but the app's own containers.
  std::optional<Reason> why_it_never_fits(const AppState& app, std::span<const GangAsk> asks);

 private:
  Gang gang_of(Placer& placer, std::span<const GangAsk> asks) const;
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
