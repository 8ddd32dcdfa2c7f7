#include "scheduler/capacity/allocation/multi_node.h"

#include <utility>

#include "scheduler/capacity/allocation/commit.h"
#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/allocation/walk.h"

namespace fairway::capacity {

void MultiNodePlacement::survey_nodes() {
  std::vector<std::vector<NodeId>> members(state_.partition_count());
  for (NodeId node = 0; node < state_.nodes.size(); ++node) {
    if (state_.ledger.nodes()[node].live) members[state_.partition_of(node)].push_back(node);
  }
  orders_.clear();
  orders_.reserve(members.size());
  for (std::vector<NodeId>& nodes : members) orders_.emplace_back(state_, std::move(nodes));
}

void MultiNodePlacement::node_changed(NodeId node) {
  if (state_.ledger.nodes()[node].live) orders_[state_.partition_of(node)].update(state_, node);
}

void MultiNodePlacement::catch_up(std::size_t known) {
  for (; known < state_.changed_nodes().size(); ++known) node_changed(state_.changed_nodes()[known]);
}

const AskState* MultiNodePlacement::run_round(PartitionId partition) {
  state_.ledger.advance_clock(state_.clock.now().time);
  NodeOrder& order = orders_[partition];
  const bool does_one_or_other = state_.has(Difference::kRetriesOnlyWhenFull);
  const bool is_full = does_one_or_other && used_capacity(state_, state_.root(), partition) >= 1 &&
                       state_.root().accounts[partition].killable_count == 0;
  if (is_full || !does_one_or_other || state_.has(Difference::kRetriesWithinWalk)) {
    const std::size_t known = state_.changed_nodes().size();
    for (const NodeId node : order.reserved()) retry_reservation(state_, node);
    catch_up(known);
  }
  if (is_full) return nullptr;

  // AbstractParentQueue.canAssign looks at a node only where there is no choice.
  if (order.entries().size() == 1 && !gets_walk(state_, state_.nodes[order.entries().begin()->node])) return nullptr;
  const std::size_t known = state_.changed_nodes().size();
  Proposal proposal;
  const bool is_refused = walk(state_, partition, order, proposal) && !commit(state_, proposal);
  catch_up(known);
  return is_refused ? proposal.ask : nullptr;
}

}  // namespace fairway::capacity
