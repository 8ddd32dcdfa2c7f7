#pragma once

// What the rules for gangs need to know of a policy.

#include <functional>
#include <string>

#include "scheduler/gang/gang.h"

namespace fairway {

/// A policy's nodes, and what runs on them.
class GangNodes {
 public:
  virtual ~GangNodes() = default;

  [[nodiscard]] virtual const Ledger& ledger() const = 0;
  virtual Placer& placer() = 0;
  virtual Occupant occupant(ContainerId container) = 0;
  /// When the node has the room of a container that is due then.
  [[nodiscard]] virtual Millis freed_at(NodeId /*node*/, Millis due) const { return due; }
  /// Whether it counts towards what its queue holds in its node's partition.
  [[nodiscard]] virtual bool is_charged(ContainerId /*container*/) const { return true; }
};

inline bool is_within(const Ledger& ledger, QueueId queue, QueueId ancestor) {
  while (queue != kNoId && queue != ancestor) queue = ledger.queues()[queue].parent;
  return queue == ancestor;
}

/// A limit that a whole gang must keep to, beside the other containers of a queue or of one of its users.
struct GangLimit {
  QueueId queue = kNoId;
  PartitionId partition = kDefaultPartition;
  const std::string* user = nullptr;  ///< Null for all.
  Resources used;                     ///< By those containers, at present.
  std::function<bool(const Resources& used)> admits_gang_beside;

  [[nodiscard]] bool covers(const GangNodes& nodes, ContainerId id) const {
    const Ledger& ledger = nodes.ledger();
    const Container& container = ledger.container(id);
    const App& app = ledger.app(container.app);
    return ledger.nodes()[container.node].partition == partition && is_within(ledger, app.queue, queue) &&
           (user == nullptr || *user == app.submission->user) && nodes.is_charged(id);
  }
};

}  // namespace fairway
