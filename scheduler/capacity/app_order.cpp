#include "scheduler/capacity/app_order.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fairway::capacity {
namespace {

struct LeafOrder {
  AppOrder order;

  bool operator()(const AppState* left, const AppState* right) const {
    return order == AppOrder::kFair ? is_fairly_before(*left, *right) : FirstComeOrder{}(left, right);
  }
};

std::vector<AppState*>::iterator place_of(Leaf& leaf, const AppState& app) {
  return std::lower_bound(leaf.admitted.begin(), leaf.admitted.end(), &app, LeafOrder{leaf.order});
}

void weigh(const Queue& queue, AppState& app) {
  app.fair_magnitude = static_cast<double>(app.fair_used_mib);
  if (!queue.config->size_based_weight || app.fair_used_mib == 0) return;
  const double weight = std::log1p(static_cast<double>(app.fair_demand_mib)) / std::log(2.0);
  if (weight != 0) app.fair_magnitude /= weight;
}

void copy_usage(const Queue& queue, AppState& app) {
  app.fair_used_mib = 0;
  for (const AppAccount& account : app.accounts) app.fair_used_mib += account.used.memory_mib();
  app.fair_demand_mib = app.fair_used_mib;
  for (const AskState* ask : app.open_asks) app.fair_demand_mib += ask->size.memory_mib() * ask->count;
  weigh(queue, app);
}

}  // namespace

bool is_fairly_before(const AppState& left, const AppState& right) {
  if (left.fair_magnitude != right.fair_magnitude) return left.fair_magnitude < right.fair_magnitude;
  if (left.attempt_start != right.attempt_start) return left.attempt_start < right.attempt_start;
  if ((left.fair_demand_mib > 0) != (right.fair_demand_mib > 0)) return left.fair_demand_mib > 0;
  return left.sequence < right.sequence;
}

bool is_in_order(const Leaf& leaf, const AppState& app) {
  return app.standing == AppState::Standing::kAdmitted ||
         std::binary_search(leaf.admitted.begin(), leaf.admitted.end(), &app, LeafOrder{leaf.order});
}

void insert_in_order(Leaf& leaf, AppState& app) {
  const auto place = place_of(leaf, app);
  if (place == leaf.admitted.end() || *place != &app) leaf.admitted.insert(place, &app);
}

bool remove_from_order(Leaf& leaf, AppState& app) {
  if (std::exchange(app.needs_reordering, false)) std::erase(leaf.to_reorder, &app);
  if (!is_in_order(leaf, app)) return false;
  leaf.admitted.erase(place_of(leaf, app));
  return true;
}

void reorder_marked_apps(Queue& queue) {
  Leaf& leaf = *queue.leaf;
  const LeafOrder before{leaf.order};
  for (AppState* app : leaf.to_reorder) {
    if (app->standing != AppState::Standing::kAdmitted) insert_in_order(leaf, *app);
    const auto place = place_of(leaf, *app);
    copy_usage(queue, *app);
    app->needs_reordering = false;
    const auto next = place + 1;
    if (next != leaf.admitted.end() && before(*next, app)) {
      std::rotate(place, next, std::lower_bound(next, leaf.admitted.end(), app, before));
    } else if (place != leaf.admitted.begin() && before(app, *(place - 1))) {
      std::rotate(std::lower_bound(leaf.admitted.begin(), place, app, before), place, next);
    }
  }
  leaf.to_reorder.clear();
}

void restart_order(Queue& queue) {
  Leaf& leaf = *queue.leaf;
  leaf.order = queue.config->app_order;
  for (AppState* app : leaf.to_reorder) app->needs_reordering = false;
  leaf.to_reorder.clear();
  for (AppState* app : leaf.admitted) weigh(queue, *app);
  std::sort(leaf.admitted.begin(), leaf.admitted.end(), LeafOrder{leaf.order});
}

bool is_served_in(const State& state, const AppState& app, PartitionId partition) {
  const std::vector<std::string>& listed = app.queue->config->exclusive_partitions;
  const auto lane = [&](PartitionId id) {
    const std::string& label = state.ledger.partitions()[id].label;
    return std::find(listed.begin(), listed.end(), label) == listed.end() ? kDefaultPartition : id;
  };
  return lane(partition) == lane(app.own_partition.value_or(kDefaultPartition));
}

}  // namespace fairway::capacity
