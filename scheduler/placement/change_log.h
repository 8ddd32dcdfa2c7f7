#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/base/ids.h"

namespace fairway {

/// Nodes in order of their latest change, so that a cache catches up by visiting each changed node once.
class ChangeLog {
 public:
  using Stamp = std::uint64_t;

  void note(NodeId node) {
    if (node >= links_.size()) links_.resize(node + 1);
    Link& link = links_[node];
    link.changed = ++clock_;
    if (node == newest_) return;
    if (link.newer != kNoId) links_[link.newer].older = link.older;
    if (link.older != kNoId) links_[link.older].newer = link.newer;
    link.newer = kNoId;
    link.older = newest_;
    if (newest_ != kNoId) links_[newest_].newer = node;
    newest_ = node;
  }

  /// Visits the nodes that changed after `seen`, and moves `seen` to the present.
  template <class Visit>
  void catch_up(Stamp& seen, Visit visit) const {
    for (NodeId node = newest_; node != kNoId && links_[node].changed > seen; node = links_[node].older) visit(node);
    seen = clock_;
  }

 private:
  struct Link {
    Stamp changed = 0;
    NodeId newer = kNoId;
    NodeId older = kNoId;
  };

  std::vector<Link> links_;
  NodeId newest_ = kNoId;
  Stamp clock_ = 0;
};

}  // namespace fairway
