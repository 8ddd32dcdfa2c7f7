#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scheduler/volcano/state/nodes.h"

namespace fairway::volcano {

/// Volcano's search for nodes. In a large cluster it stops once it has enough, and the next search goes on from there.
/// So even a search whose result is thrown away changes where later pods land.
class NodeSearch {
 public:
  explicit NodeSearch(const Nodes& nodes) : nodes_{nodes} {}

  /// The members of `passing` that it finds among all nodes, in that order. The list lasts until the next search.
  std::span<NodeId> find(const IndexSet& passing);
  std::span<NodeId> find_among(std::span<const NodeId> candidates, const IndexSet& passing);
  /// As `find`, for a caller that knows that it has no use for any of them.
  void pass_over(const IndexSet& passing);

  [[nodiscard]] std::size_t start() const { return start_; }
  /// Moves the start as sessions would that have been skipped.
  void drift(std::size_t by) { start_ = (start_ + by) % nodes_.live().size(); }

  /// False while all that has happened would have happened from any start, and moved it as far.
  bool start_mattered = false;

 private:
  const Nodes& nodes_;
  std::size_t start_ = 0;
  std::vector<NodeId> found_;
};

}  // namespace fairway::volcano
