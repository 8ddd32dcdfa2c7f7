#include "scheduler/capacity/lifecycle/submission.h"

#include <fmt/format.h>

#include <utility>

#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/lifecycle/reconfiguration.h"
#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/capacity/state/asks.h"
#include "scheduler/capacity/state/users.h"
#include "scheduler/config/admission/app_placement.h"

namespace fairway::capacity {
namespace {

std::optional<Reason> check_running(const Queue& queue) {
  if (queue.config->state == QueueState::kRunning) return {};
  return Reason{Cause::kQueueStopped, fmt::format("{} is stopped, and takes no new apps", queue.config->path),
                queue.id};
}

std::string source_of_app_limit(const State& state, const QueueConfig& config) {
  if (config.configured_max_apps >= 0) return "its maximum-applications";
  if (config.max_apps == state.config.max_applications_per_queue) return "global-queue-max-application";
  return fmt::format("its share of the cluster's maximum-applications of {}", state.config.max_applications);
}

// These two say why a further app is one too many, and are empty if it is not.

std::string excess_in_leaf(const State& state, const Leaf& leaf, const QueueConfig& config) {
  if (std::cmp_less(leaf.app_count(), config.max_apps)) return {};
  return fmt::format("{} has {} apps, and {} allows {}", config.path, leaf.app_count(),
                     source_of_app_limit(state, config), config.max_apps);
}

std::string excess_of_user(const User& user, const QueueConfig& config) {
  const int apps = user.waiting_apps + user.admitted_apps;
  if (apps < config.max_apps_per_user) return {};
  return fmt::format(
      "{} has {} apps in {}, and one user may have {}: its {} apps times minimum-user-limit-percent {} "
      "times user-limit-factor {}",
      user.name, apps, config.path, config.max_apps_per_user, config.max_apps, config.minimum_user_limit_percent,
      config.user_limit_factor);
}

/// A refused user stays enrolled in the leaf, as in Hadoop.
std::optional<Reason> check_leaf(State& state, Queue& queue, const std::string& user_name) {
  if (state.root().apps >= state.config.max_applications) {
    return Reason{Cause::kMaxApplications,
                  fmt::format("the cluster has {} apps, and maximum-applications allows {}", state.root().apps,
                              state.config.max_applications),
                  kRootQueue};
  }
  if (std::optional<Reason> stopped = check_running(queue)) return stopped;
  const bool has_limits = queue.config->kind != QueueKind::kManagedLeaf || state.has(Difference::kTemplateMaxApps);
  const auto check_count = [&](const auto& excess) -> std::optional<Reason> {
    std::string detail = has_limits ? by_limits(state, queue, excess) : "";
    if (detail.empty()) return {};
    return Reason{Cause::kMaxApplications, std::move(detail), queue.id};
  };
  if (auto full = check_count([&](const QueueConfig& limits) { return excess_in_leaf(state, *queue.leaf, limits); })) {
    return full;
  }
  const User& user = enrol_user(state, queue, user_name);
  if (auto full = check_count([&](const QueueConfig& limits) { return excess_of_user(user, limits); })) return full;
  for (const Queue* above = queue.parent; above != nullptr; above = above->parent) {
    if (std::optional<Reason> stopped = check_running(*above)) return stopped;
  }
  return {};
}

}  // namespace

Admission submit(State& state, AppId id) {
  const Submission& submission = *state.ledger.app(id).submission;
  AppPlacement placement = place_app(state.tree, submission,
                                     {.groups = state.groups,
                                      .cluster_maximum = maximum_allocation(state, nullptr),
                                      .now = state.ledger.now(),
                                      .resized = [&](QueueId top) { follow_subtree(state, top); }});
  if (!placement.refusal) {
    wake_if_dormant(state, state.queues[placement.leaf]);
    placement.refusal = check_leaf(state, state.queues[placement.leaf], submission.user);
  }
  if (placement.refusal) return {.refusal = std::move(placement.refusal)};

  Queue& queue = state.queues[placement.leaf];
  state.tree.edit(queue.id).last_submission = state.ledger.now();
  auto app = std::make_unique<AppState>();
  app->id = id;
  app->queue = &queue;
  app->user = &enrol_user(state, queue, submission.user);
  app->sequence = ++state.submissions;
  app->breaks_fair_ties = !state.has(Difference::kFairTiesBySubmission);
  app->priority = placement.priority;
  app->master_size = submission.master ? placement.master_size : state.config.minimum_allocation;
  app->master_partition = state.ledger.find_partition(placement.master_label).value_or(kDefaultPartition);
  if (submission.label) app->own_partition = state.ledger.find_partition(*submission.label);
  for (Queue* above = &queue; above != nullptr; above = above->parent) ++above->apps;
  if (id >= state.apps.size()) state.apps.resize(id + 1);
  state.apps[id] = std::move(app);
  state.note_change();
  return {.queue = queue.id, .lifetime = placement.lifetime};
}

void remove_app(State& state, AppId id) {
  AppState& app = *state.apps[id];
  unblock(state, *app.queue);
  stop_asking(app);
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent) --queue->apps;
  state.apps[id].reset();
  state.note_change();
}

}  // namespace fairway::capacity
