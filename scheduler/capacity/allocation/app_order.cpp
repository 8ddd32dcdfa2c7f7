#include "scheduler/capacity/allocation/app_order.h"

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

using Apps = std::vector<AppState*>;

Apps::iterator place_of(Apps& apps, const AppState& app, AppOrder order) {
  return std::lower_bound(apps.begin(), apps.end(), &app, LeafOrder{order});
}

/// Moves the one app whose keys have changed.
void move_into_place(Apps& apps, Apps::iterator place, AppOrder order) {
  const LeafOrder before{order};
  AppState* const app = *place;
  const auto next = place + 1;
  if (next != apps.end() && before(*next, app)) {
    std::rotate(place, next, std::lower_bound(next, apps.end(), app, before));
  } else if (place != apps.begin() && before(app, *(place - 1))) {
    std::rotate(std::lower_bound(apps.begin(), place, app, before), place, next);
  }
}

void weigh(const Queue& queue, AppState& app) {
  app.fair_magnitude = static_cast<double>(app.fair_used_mib);
  if (!queue.config->size_based_weight || app.fair_used_mib == 0) return;
  const double weight = std::log1p(static_cast<double>(app.fair_demand_mib)) / std::log(2.0);
  if (weight != 0) app.fair_magnitude /= weight;
}

void copy_usage(const Queue& queue, AppState& app) {
  app.fair_used_mib = 0;
  for (PartitionId partition = 0; partition < app.accounts.size(); ++partition) {
    app.fair_used_mib += app.accounts[partition].used.memory_mib();
  }
  app.fair_demand_mib = app.fair_used_mib;
  for (const AskState* ask : app.open_asks) app.fair_demand_mib += ask->size.memory_mib() * ask->count;
  weigh(queue, app);
}

}  // namespace

bool is_fairly_before(const AppState& left, const AppState& right) {
  if (left.fair_magnitude != right.fair_magnitude) return left.fair_magnitude < right.fair_magnitude;
  if (!left.breaks_fair_ties) return left.sequence < right.sequence;
  if (left.attempt_start != right.attempt_start) return left.attempt_start < right.attempt_start;
  if ((left.fair_demand_mib > 0) != (right.fair_demand_mib > 0)) return left.fair_demand_mib > 0;
  return left.sequence < right.sequence;
}

bool is_in_order(const Leaf& leaf, const AppState& app) {
  return app.standing == AppState::Standing::kAdmitted ||
         std::binary_search(leaf.admitted.begin(), leaf.admitted.end(), &app, LeafOrder{leaf.order});
}

void insert_in_order(Leaf& leaf, AppState& app) {
  const auto place = place_of(leaf.admitted, app, leaf.order);
  if (place == leaf.admitted.end() || *place != &app) leaf.admitted.insert(place, &app);
  list_as_asking(leaf, app);
}

bool remove_from_order(Leaf& leaf, AppState& app) {
  if (std::exchange(app.needs_reordering, false)) std::erase(leaf.to_reorder, &app);
  if (!is_in_order(leaf, app)) return false;
  leaf.admitted.erase(place_of(leaf.admitted, app, leaf.order));
  unlist_as_asking(leaf, app);
  return true;
}

void list_as_asking(Leaf& leaf, AppState& app) {
  if (!std::exchange(app.is_listed_asking, true)) leaf.asking.insert(place_of(leaf.asking, app, leaf.order), &app);
}

void unlist_as_asking(Leaf& leaf, AppState& app) {
  if (std::exchange(app.is_listed_asking, false)) leaf.asking.erase(place_of(leaf.asking, app, leaf.order));
}

void reorder_marked_apps(State& state, Queue& queue) {
  Leaf& leaf = *queue.leaf;
  for (AppState* app : leaf.to_reorder) {
    if (app->standing != AppState::Standing::kAdmitted) {
      insert_in_order(leaf, *app);
      state.note_change();  // Preemption now counts its asks.
    }
    const auto place = place_of(leaf.admitted, *app, leaf.order);
    const auto listing = app->is_listed_asking ? place_of(leaf.asking, *app, leaf.order) : leaf.asking.end();
    copy_usage(queue, *app);
    app->needs_reordering = false;
    move_into_place(leaf.admitted, place, leaf.order);
    if (app->is_listed_asking) move_into_place(leaf.asking, listing, leaf.order);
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
  std::sort(leaf.asking.begin(), leaf.asking.end(), LeafOrder{leaf.order});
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
