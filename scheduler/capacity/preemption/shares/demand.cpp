#include "scheduler/capacity/preemption/shares/demand.h"

#include <algorithm>
#include <vector>

#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/state/users.h"

namespace fairway::capacity::preemption {
namespace {

class Survey {
 public:
  Survey(Round& round, PartitionId partition) : round_{round}, state_{round.state}, partition_{partition} {}

  const Claim& measure(Queue& queue) {
    const AmountCalculator& calculator = state_.calculator;
    const Amounts total = state_.total(partition_);
    Claim& claim = round_.claim(queue.id, partition_);
    const Amounts excess = calculator.max(total, claim.used - claim.guaranteed, {});
    if (queue.config->children.empty()) {
      (queue.config->preemption_disabled ? claim.protected_excess : claim.exposed_excess) = excess;
      if (queue.config->is_leaf && queue.accounts[partition_].pending > 0) add_asks(queue, claim);
      return claim;
    }
    Amounts exposed_below;
    for (const QueueId id : queue.config->children) {
      const Claim& child = measure(state_.queues[id]);
      claim.pending += child.pending;
      claim.pending_unreserved += child.pending_unreserved;
      exposed_below += child.exposed_excess;
    }
    if (calculator.compare(total, exposed_below, excess) < 0) claim.protected_excess = excess - exposed_below;
    claim.exposed_excess = calculator.min(total, exposed_below, excess);
    return claim;
  }

 private:
  /// Each user's asks count up to what is left of that user's limit, type by type.
  void add_asks(Queue& queue, Claim& claim) {
    asking_.clear();
    for (const AppState* app : queue.leaf->admitted) {
      if (app->asks_in(partition_) && !is_waiting_gang(state_, *app)) asking_.push_back(app);
    }
    std::ranges::sort(asking_, {}, &AppState::user);
    for (auto next = asking_.begin(); next != asking_.end();) {
      const User& user = *(*next)->user;
      Amounts pending;
      Amounts unreserved;
      for (; next != asking_.end() && (*next)->user == &user; ++next) {
        const Amounts asked = (*next)->pending(partition_);
        pending += asked;
        unreserved += each_max(asked - (*next)->accounts[partition_].reserved, {});
      }
      const Amounts allowed =
          by_user_limit(state_, queue, user, partition_, Mode::kOwnLabel, [&](const Amounts& limit) {
            return each_min(pending, each_max(limit - user.accounts[partition_].used, {}));
          });
      claim.pending += allowed;
      claim.pending_unreserved += each_min(unreserved, allowed);
    }
  }

  Round& round_;
  State& state_;
  PartitionId partition_;
  std::vector<const AppState*> asking_;
};

}  // namespace

void recall_user(State& state, AppState& app) {
  if (app.user->is_present) return;
  enrol_user(state, *app.queue, *app.user);
  state.note_change();  // Walks pass over the apps of a forgotten user.
}

void refresh_users(State& state, Queue& queue) {
  Leaf& leaf = *queue.leaf;
  if (leaf.admitted.empty()) return;
  for (AppState* app : leaf.admitted) recall_user(state, *app);
  for (PartitionId partition = 0; partition < state.partition_count(); ++partition) {
    refresh_user_limit(leaf, partition, Mode::kOwnLabel);
  }
}

void measure_demand(Round& round, PartitionId partition) { Survey{round, partition}.measure(round.state.root()); }

}  // namespace fairway::capacity::preemption
