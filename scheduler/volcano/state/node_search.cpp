#include "scheduler/volcano/state/node_search.h"

#include <algorithm>

namespace fairway::volcano {
namespace {

/// Half of the nodes, less one per cent for every 125 down to a twentieth, and at least 100.
std::size_t enough_of(std::size_t nodes) {
  const std::size_t percent = 50 - std::min<std::size_t>(45, nodes / 125);
  return std::max<std::size_t>(100, nodes * percent / 100);
}

}  // namespace

std::span<NodeId> NodeSearch::find(const IndexSet& passing) {
  found_.clear();
  const std::size_t count = nodes_.live().size();
  if (count == 0) return found_;
  start_ %= count;
  const std::size_t enough = enough_of(count);
  std::size_t from = nodes_.live()[start_];
  for (std::size_t left = passing.size(); left > 0; --left) {
    std::size_t next = passing.next(from);
    if (next == IndexSet::kEnd) next = passing.next(0);
    // It takes one node too many for the search to notice that it has enough.
    if (found_.size() == enough) {
      start_ = (nodes_.place_of(static_cast<NodeId>(next)) + 1) % count;
      start_mattered = true;
      break;
    }
    found_.push_back(static_cast<NodeId>(next));
    from = next + 1;
  }
  return found_;
}

std::span<NodeId> NodeSearch::find_among(std::span<const NodeId> candidates, const IndexSet& passing) {
  found_.clear();
  if (candidates.empty()) return found_;
  start_mattered = true;
  const std::size_t enough = enough_of(candidates.size());
  std::size_t seen = 0;
  while (seen < candidates.size()) {
    const NodeId node = candidates[(start_ + seen++) % candidates.size()];
    if (!passing.contains(node)) continue;
    if (found_.size() == enough) break;
    found_.push_back(node);
  }
  start_ = (start_ + seen) % candidates.size();
  return found_;
}

void NodeSearch::pass_over(const IndexSet& passing) {
  const std::size_t count = nodes_.live().size();
  if (count == 0) return;
  if (passing.size() <= enough_of(count)) {
    drift(0);
  } else if (passing.size() == count) {
    drift(enough_of(count) + 1);
  } else {
    find(passing);
  }
}

}  // namespace fairway::volcano
