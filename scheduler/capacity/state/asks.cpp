#include "scheduler/capacity/state/asks.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/capacity/state/users.h"
#include "scheduler/config/admission/request_check.h"

namespace fairway::capacity {
namespace {

void count_pending(State& state, const AskState& ask, std::int64_t change) {
  unblock(state, *ask.app->queue);
  for (Queue* queue = ask.app->queue; queue != nullptr; queue = queue->parent) {
    std::int64_t& pending = queue->accounts[ask.partition].pending;
    const bool was_asking = pending > 0;
    pending += change;
    assert(pending >= 0);
    if (was_asking != (pending > 0)) update_turns(state, *queue);
  }
}

void name_places(Ledger& ledger, AskState& ask, const Request& request) {
  ask.relax = request.relax;
  if (ask.names_places()) return;
  for (const std::string& rack : request.racks) ask.racks.push_back({ledger.intern_rack(rack), true});
  for (const std::string& node : request.nodes) {
    ask.hosts.push_back(ledger.intern_host(node));
    ask.racks.push_back({ledger.rack_of(ask.hosts.back()), false});
  }
  std::sort(ask.hosts.begin(), ask.hosts.end());
  ask.hosts.erase(std::unique(ask.hosts.begin(), ask.hosts.end()), ask.hosts.end());
  std::stable_sort(ask.racks.begin(), ask.racks.end(), [](auto left, auto right) { return left.id < right.id; });
  const auto same_rack = [](auto left, auto right) { return left.id == right.id; };
  ask.racks.erase(std::unique(ask.racks.begin(), ask.racks.end(), same_rack), ask.racks.end());
}

void update_ask(State& state, AskState& ask, const Ask& asked, const Amounts& size, PartitionId partition) {
  count_skipped_retries(state, ask);
  ask.cannot_starve_before = {};
  if (ask.count > 0 && ask.partition != partition) {
    count_pending(state, ask, -ask.count);
    ask.partition = partition;
    count_pending(state, ask, ask.count);
  }
  ask.partition = partition;
  ask.priority = asked.request->priority;
  ask.size = state.calculator.normalize(size, state.config.minimum_allocation, maximum_allocation(state, nullptr));
  name_places(state.ledger, ask, *asked.request);
  std::vector<PartitionId>& partitions = ask.app->partitions_asked;
  if (std::find(partitions.begin(), partitions.end(), partition) == partitions.end()) partitions.push_back(partition);
  // A smaller size may fit where a reservation waits.
  for (const NodeId node : ask.reservations) {
    if (state.nodes[node].reservation.size == ask.size) continue;
    ask.was_resized = true;
    check_reserved_node_size(state, node);
    state.wake(node);
  }
  set_count(state, ask, asked.count);
}

}  // namespace

Amounts maximum_allocation(const State& state, const Queue* queue) {
  Amounts maximum = state.config.maximum_allocation;
  if (state.ledger.live_nodes() > 0) maximum = each_min(maximum, state.largest_node);
  return largest_request(queue != nullptr ? queue->config : nullptr, maximum);
}

std::string label_for(const State& state, const Queue* queue, std::optional<std::string> asked,
                      const std::optional<std::string>& app_label) {
  const auto is_enforced = [&](const std::optional<std::string>& label) {
    const std::vector<std::string>& enforced = state.config.enforced_labels;
    return label && std::find(enforced.begin(), enforced.end(), *label) != enforced.end();
  };
  if (!asked || is_enforced(asked) || is_enforced(app_label)) asked = app_label;
  if (!asked && queue != nullptr) asked = queue->config->default_label;
  return asked.value_or("");
}

std::optional<Reason> update_asks(State& state, AppState& app, std::span<const StageIndex> stages) {
  const App& record = state.ledger.app(app.id);
  const auto label_of = [&](StageIndex stage) {
    return label_for(state, app.queue, record.ask(stage).request->label, record.submission->label);
  };
  for (const StageIndex stage : stages) {
    if (stage == kMasterStage) continue;  // It was checked at submission.
    if (auto invalid = check_request(state.tree, app.queue->id, "a task", record.ask(stage).request->size,
                                     label_of(stage), maximum_allocation(state, nullptr))) {
      return invalid;
    }
  }
  for (const StageIndex stage : stages) {
    const Ask& asked = record.ask(stage);
    if (stage == kMasterStage) {
      update_ask(state, app.ask(stage), asked, app.master_size, app.master_partition);
      continue;
    }
    const PartitionId partition = state.ledger.find_partition(label_of(stage)).value_or(kDefaultPartition);
    update_ask(state, app.ask(stage), asked, asked.request->size, partition);
    if (app.queue->config->size_based_weight) mark_for_reordering(*app.queue->leaf, app);
  }
  refresh_user_limits_for(app);
  return {};
}

void set_count(State& state, AskState& ask, int count) {
  AppState& app = *ask.app;
  if (count == 0) count_skipped_retries(state, ask);
  const int old_count = std::exchange(ask.count, count);
  ask.cannot_starve_before = {};
  state.note_change();
  count_pending(state, ask, count - old_count);
  if (count == 0) {
    std::erase(app.open_asks, &ask);
    if (app.open_asks.empty()) {
      stop_asking(app);
      if (app.was_examined) unlist_as_asking(*app.queue->leaf, app);
    }
    // A surplus reservation goes at its node's next heartbeat.
    for (const NodeId node : ask.reservations) state.wake(node);
  } else if (old_count == 0) {
    const auto goes_first = [](const AskState* left, const AskState* right) {
      return std::tie(left->priority, left->stage) < std::tie(right->priority, right->stage);
    };
    app.open_asks.insert(std::upper_bound(app.open_asks.begin(), app.open_asks.end(), &ask, goes_first), &ask);
    start_asking(state, app);
    if (is_in_order(*app.queue->leaf, app)) list_as_asking(*app.queue->leaf, app);
  }
}

void void_asks(State& state, AppState& app) {
  for (AskState* ask : app.open_asks) count_pending(state, *ask, -std::exchange(ask->count, 0));
  app.open_asks.clear();
  state.note_change();
}

}  // namespace fairway::capacity
