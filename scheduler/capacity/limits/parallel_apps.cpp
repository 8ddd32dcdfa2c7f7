#include "scheduler/capacity/limits/parallel_apps.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/limits/master_limits.h"
#include "scheduler/capacity/state/users.h"

namespace fairway::capacity {
namespace {

using HeldApps = std::deque<AppState*>;

/// Merges lists of held apps by the start of their attempts. Among equal times Hadoop's order is that of a binary heap
/// which moves an entry only past strictly later ones, and the standard library's heap does otherwise.
class OldestFirst {
 public:
  explicit OldestFirst(const std::vector<const HeldApps*>& lists) {
    for (const HeldApps* list : lists) push({list, 0});
  }

  AppState* next() {
    if (heap_.empty() || heap_.front().time() == kForever) return nullptr;
    const Cursor first = pop();
    push({first.list, first.index + 1});
    return (*first.list)[first.index];
  }

 private:
  struct Cursor {
    const HeldApps* list;
    std::size_t index;

    [[nodiscard]] Millis time() const { return index < list->size() ? (*list)[index]->attempt_start : kForever; }
  };

  void push(Cursor cursor) {
    heap_.push_back(cursor);
    for (std::size_t at = heap_.size() - 1; at > 0 && heap_[at].time() < heap_[(at - 1) / 2].time();
         at = (at - 1) / 2) {
      std::swap(heap_[at], heap_[(at - 1) / 2]);
    }
  }

  Cursor pop() {
    const Cursor first = std::exchange(heap_.front(), Cursor{heap_.back()});
    heap_.pop_back();
    for (std::size_t at = 0, child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1].time() < heap_[child].time()) ++child;
      if (heap_[at].time() <= heap_[child].time()) break;
      std::swap(heap_[at], heap_[child]);
    }
    return first;
  }

  std::vector<Cursor> heap_;
};

bool is_at_parallel_limit(const State& state, const Queue& queue) {
  return by_limits(state, queue,
                   [&](const QueueConfig& limits) { return queue.runnable_apps >= limits.max_parallel_apps; });
}

bool has_room_for_just_one(const State& state, const Queue& queue) {
  return by_limits(state, queue,
                   [&](const QueueConfig& limits) { return queue.runnable_apps == limits.max_parallel_apps - 1; });
}

void erase_first(HeldApps& apps, const AppState* app) {
  if (const auto place = std::find(apps.begin(), apps.end(), app); place != apps.end()) apps.erase(place);
}

void count_above_leaf(State& state, const AppState& app, int change) {
  for (Queue* queue = app.queue->parent; queue != nullptr; queue = queue->parent) queue->runnable_apps += change;
  state.parallel_apps[app.user->name].runnable += change;
}

void count_truly(State& state, const AppState& app, int change) {
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent) queue->truly_runnable_apps += change;
  state.parallel_apps[app.user->name].truly_runnable += change;
}

bool try_to_run(State& state, AppState& app) {
  app.is_runnable = state.parallel_apps[app.user->name].runnable < max_parallel_apps_of(state, app.user->name) &&
                    first_queue_at_parallel_limit(state, app) == nullptr;
  if (!app.is_runnable) return false;
  count_above_leaf(state, app, +1);
  ++app.queue->runnable_apps;
  if (++app.times_listed_runnable == 1) count_truly(state, app, +1);
  join_leaf(state, app);
  return true;
}

void gather_held(const State& state, const Queue& queue, std::vector<const HeldApps*>& lists) {
  if (is_at_parallel_limit(state, queue)) return;
  if (queue.leaf) lists.push_back(&queue.leaf->held);
  for (const QueueId child : queue.config->all_children()) gather_held(state, state.queues[child], lists);
}

/// `above_all` is a queue that every list lies below. Once it is full again, the rest of a backlog need not be tried.
void release(State& state, const std::vector<const HeldApps*>& lists, std::size_t at_most, const Queue* above_all) {
  std::vector<AppState*> released;
  OldestFirst candidates{lists};
  const AppState* previous = nullptr;
  while (released.size() < at_most && (above_all == nullptr || !is_at_parallel_limit(state, *above_all))) {
    AppState* app = candidates.next();
    if (app == nullptr) break;
    // An app is in its leaf's list and in its user's, and Hadoop notices only when the two come up in a row.
    if (app != previous && try_to_run(state, *app)) released.push_back(app);
    previous = app;
  }
  for (const AppState* app : released) {
    erase_first(app->queue->leaf->held, app);
    erase_first(state.parallel_apps[app->user->name].held, app);
  }
}

}  // namespace

int max_parallel_apps_of(const State& state, const std::string& user) {
  const auto entry = state.config.user_max_parallel_apps.find(user);
  return entry == state.config.user_max_parallel_apps.end() ? state.config.default_user_max_parallel_apps
                                                            : entry->second;
}

const Queue* first_queue_at_parallel_limit(const State& state, const AppState& app) {
  const Queue* queue = app.queue;
  while (queue != nullptr && !is_at_parallel_limit(state, *queue)) queue = queue->parent;
  return queue;
}

void enter_or_hold(State& state, AppState& app) {
  enrol_user(state, *app.queue, *app.user);
  if (try_to_run(state, app)) return;
  app.standing = AppState::Standing::kHeld;
  app.queue->leaf->held.push_back(&app);
  state.parallel_apps[app.user->name].held.push_back(&app);
}

void leave_and_release(State& state, AppState& app) {
  ParallelApps& of_user = state.parallel_apps[app.user->name];
  if (std::exchange(app.times_listed_runnable, 0) > 0) {
    --app.queue->runnable_apps;
    count_truly(state, app, -1);
  } else {
    erase_first(app.queue->leaf->held, &app);
    erase_first(of_user.held, &app);
  }
  leave_leaf(state, app);
  if (!app.is_runnable) return;
  count_above_leaf(state, app, -1);

  const Queue* highest_freed = nullptr;
  for (const Queue* queue = app.queue; queue != nullptr; queue = queue->parent) {
    if (has_room_for_just_one(state, *queue)) highest_freed = queue;
  }
  std::vector<const HeldApps*> lists;
  if (highest_freed != nullptr) gather_held(state, *highest_freed, lists);
  const bool frees_user = of_user.runnable == max_parallel_apps_of(state, app.user->name) - 1;
  if (frees_user) lists.push_back(&of_user.held);
  release(state, lists, lists.size(), frees_user ? nullptr : highest_freed);
}

void release_held_apps(State& state) {
  std::vector<const HeldApps*> lists;
  gather_held(state, state.root(), lists);
  release(state, lists, SIZE_MAX, &state.root());
}

}  // namespace fairway::capacity
