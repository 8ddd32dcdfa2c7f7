#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/ledger.h"
#include "scheduler/volcano/plugins/node_scores.h"
#include "scheduler/volcano/state/objects.h"

namespace fairway::volcano {

struct NodeState {
  Amounts allocatable;
  Amounts idle;
  Amounts future_idle;  ///< Once the evicted pods have gone and the pipelined ones have come.
  ScoredLoad load;
  std::vector<Pod*> running;  ///< By job, stage and index. Releasing pods are among them.
};

/// The nodes, and which of them suit each shape of pod. A shape catches up only on the nodes that have changed.
class Nodes {
 public:
  Nodes(const Ledger& ledger, const Conf& conf) : ledger_{ledger}, conf_{conf} {}

  /// Follows the ledger: nodes that have joined, gone or shrunk.
  void update(std::span<const NodeId> changed);
  /// After a change of the conf.
  void forget_shapes() { ++layout_; }

  [[nodiscard]] const NodeState& operator[](NodeId node) const { return states_[node]; }
  NodeState& edit(NodeId node);
  /// In order of joining.
  [[nodiscard]] const std::vector<NodeId>& live() const { return live_; }
  [[nodiscard]] bool is_live(NodeId node) const { return ledger_.nodes()[node].live; }
  [[nodiscard]] std::size_t place_of(NodeId node) const { return places_[node]; }

  std::shared_ptr<Shape> intern(const Resources& size, Selector selector);
  [[nodiscard]] const IndexSet& eligible(Shape& shape) const { return catch_up(shape).eligible; }
  [[nodiscard]] const IndexSet& fitting(Shape& shape) const { return catch_up(shape).fitting; }
  /// The shape must have caught up.
  [[nodiscard]] double score(Shape& shape, NodeId node) const;

 private:
  Shape& catch_up(Shape& shape) const;
  [[nodiscard]] bool allows(const Selector& selector, const Node& node) const;

  const Ledger& ledger_;
  const Conf& conf_;
  std::vector<NodeState> states_;
  std::vector<NodeId> live_;
  std::vector<std::size_t> places_;
  std::uint64_t layout_ = 1;
  std::vector<NodeId> changes_;  ///< The latest ones.
  std::uint64_t changes_dropped_ = 0;
  std::map<std::string, std::shared_ptr<Shape>> shapes_;
  std::size_t most_shapes_ = 0;
};

}  // namespace fairway::volcano
