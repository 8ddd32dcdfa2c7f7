#include "scheduler/capacity/submission.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/asks.h"
#include "scheduler/capacity/users.h"

namespace fairway::capacity {

Admission submit(State& state, AppId id) {
  const Submission& submission = *state.ledger.app(id).submission;
  const auto found = state.tree.find(submission.queue);
  if (!found || !state.queues[*found].leaf) return {.refusal = Reason{Cause::kMapping, "no such leaf queue"}};
  Queue& queue = state.queues[*found];
  const QueueConfig& config = *queue.config;

  auto app = std::make_unique<AppState>();
  app->master_size = state.config.minimum_allocation;
  if (submission.master) {
    const std::string label = label_for(state, &queue, submission.master->label, submission.label);
    if (auto invalid = check_request(state, &queue, "its master", submission.master->size, label)) {
      return {.refusal = invalid};
    }
    app->master_size = state.calculator.normalize(submission.master->size, state.config.minimum_allocation,
                                                  maximum_allocation(state, &queue));
    app->master_partition = state.ledger.find_partition(label).value_or(kDefaultPartition);
  }
  if (config.state != QueueState::kRunning) return {.refusal = Reason{Cause::kQueueStopped, "stopped"}};
  if (state.root().apps >= state.config.max_applications ||
      std::cmp_greater_equal(queue.leaf->app_count(), config.max_apps)) {
    return {.refusal = Reason{Cause::kMaxApplications, "too many apps"}};
  }
  User& user = enrol_user(state, queue, submission.user);
  if (user.waiting_apps + user.admitted_apps >= config.max_apps_per_user) {
    return {.refusal = Reason{Cause::kMaxApplications, "too many apps of the user"}};
  }

  app->id = id;
  app->queue = &queue;
  app->user = &user;
  app->sequence = ++state.submissions;
  app->priority = std::min(submission.priority.value_or(config.default_app_priority), state.config.max_app_priority);
  if (submission.label) app->own_partition = state.ledger.find_partition(*submission.label);
  for (Queue* above = &queue; above != nullptr; above = above->parent) ++above->apps;
  if (id >= state.apps.size()) state.apps.resize(id + 1);
  state.apps[id] = std::move(app);
  return {.queue = queue.id, .lifetime = config.app_lifetime};
}

void remove_app(State& state, AppId id) {
  AppState& app = *state.apps[id];
  stop_asking(app);
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent) --queue->apps;
  state.apps[id].reset();
  ++state.changes;
}

}  // namespace fairway::capacity
