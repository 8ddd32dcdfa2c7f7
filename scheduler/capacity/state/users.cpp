#include "scheduler/capacity/state/users.h"

#include <algorithm>

#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/resource/java_hash.h"

namespace fairway::capacity {
namespace {

float weight_of(const Queue& queue, const std::string& name) {
  const auto entry = queue.config->user_weights.find(name);
  return entry == queue.config->user_weights.end() ? 1 : entry->second;
}

float sum_weights(const Queue& queue, const std::vector<User*>& users) {
  if (queue.config->user_weights.empty()) return static_cast<float>(users.size());
  float sum = 0;
  for (const User* user : users) sum += user->weight;
  return sum;
}

/// Hadoop sums `float`s over a table of users that is hashed by name, so that order decides the last digit.
std::vector<User*> in_table_order(const Leaf& leaf) {
  std::size_t buckets = 16;
  while (leaf.most_users >= buckets - buckets / 4) buckets *= 2;
  const auto bucket_of = [&](const User* user) { return java_hash(user->name) & (buckets - 1); };
  std::vector<User*> users = leaf.present_users;
  std::stable_sort(users.begin(), users.end(),
                   [&](const User* left, const User* right) { return bucket_of(left) < bucket_of(right); });
  return users;
}

bool only_waits(const User& user) { return user.waiting_apps > 0 && user.admitted_apps <= 0; }

void set_active(Queue& queue, User& user, bool active) {
  Leaf& leaf = *queue.leaf;
  if (user.is_active == active) return;
  user.is_active = active;
  if (active) {
    leaf.active_users.push_back(&user);
  } else {
    std::erase(leaf.active_users, &user);
  }
  leaf.active_weights = sum_weights(queue, leaf.active_users);
  for (PartitionId partition = 0; partition < leaf.accounts.size(); ++partition) {
    leaf.accounts[partition].used_by_active_users += user.accounts[partition].used * (active ? 1 : -1);
  }
}

/// Hadoop does not count this as a change to the users, so a limit that was taken before it stands.
void forget_user(State& state, Queue& queue, User& user) {
  Leaf& leaf = *queue.leaf;
  if (user.is_active) {
    compute_deferred_user_limits(state, queue);
    user.is_active = false;
    std::erase(leaf.active_users, &user);
    leaf.active_weights = sum_weights(queue, leaf.active_users);
  }
  std::erase(leaf.present_users, &user);
  user.is_present = false;
  user.waiting_apps = 0;
  user.admitted_apps = 0;
}

}  // namespace

User& enrol_user(State& state, Queue& queue, const std::string& name) {
  const auto [entry, is_new] = queue.leaf->users.try_emplace(name);
  if (is_new) entry->second.name = name;
  enrol_user(state, queue, entry->second);
  return entry->second;
}

void enrol_user(State& state, Queue& queue, User& user) {
  if (user.is_present) return;
  unblock(state, queue);
  Leaf& leaf = *queue.leaf;
  user.is_present = true;
  user.refused_at = -1;
  user.accounts = {};
  user.accounts.resize(state.partition_count());
  user.weight = weight_of(queue, user.name);
  leaf.present_users.push_back(&user);
  leaf.most_users = std::max(leaf.most_users, leaf.present_users.size());
}

void count_user_apps(State& state, Queue& queue, User& user, int waiting_change, int admitted_change) {
  enrol_user(state, queue, user);
  queue.leaf->waiting_only_users -= static_cast<int>(only_waits(user));
  user.waiting_apps += waiting_change;
  user.admitted_apps += admitted_change;
  if (waiting_change + admitted_change < 0 && user.waiting_apps + user.admitted_apps == 0) {
    forget_user(state, queue, user);
  }
  queue.leaf->waiting_only_users += static_cast<int>(only_waits(user));
}

void start_asking(State& state, AppState& app) {
  User& user = *app.user;
  if (app.counts_as_asking || (user.is_present && user.admitted_apps <= 0)) return;
  app.counts_as_asking = true;
  if (user.asking_apps++ > 0) return;
  Leaf& leaf = *app.queue->leaf;
  ++leaf.asking_users;
  ++leaf.users_version;
  enrol_user(state, *app.queue, user);
  set_active(*app.queue, user, true);
}

void stop_asking(AppState& app) {
  if (!app.counts_as_asking) return;
  app.counts_as_asking = false;
  if (--app.user->asking_apps > 0) return;
  Leaf& leaf = *app.queue->leaf;
  --leaf.asking_users;
  ++leaf.users_version;
  set_active(*app.queue, *app.user, false);
}

void charge_user(State& state, AppState& app, PartitionId partition, const Amounts& change) {
  unblock(state, *app.queue);
  User& user = *app.user;
  if (!user.is_present) enrol_user(state, *app.queue, user);
  Leaf& leaf = *app.queue->leaf;
  UserAccount& account = user.accounts[partition];
  LeafAccount& sums = leaf.accounts[partition];
  account.used += change;
  if (user.is_active) sums.used_by_active_users += change;
  ++leaf.users_version;
  // A running sum of differences, whose drift reaches the user limit.
  const float ratio = state.calculator.ratio(account.used, state.total(partition));
  sums.usage_ratio += ratio - account.usage_ratio;
  account.usage_ratio = ratio;
}

void recount_usage_ratios(const State& state, Leaf& leaf) {
  const std::vector<User*> users = in_table_order(leaf);
  for (PartitionId partition = 0; partition < leaf.accounts.size(); ++partition) {
    float sum = 0;
    for (User* user : users) {
      UserAccount& account = user->accounts[partition];
      account.usage_ratio = state.calculator.ratio(account.used, state.total(partition));
      sum += account.usage_ratio;
    }
    leaf.accounts[partition].usage_ratio = sum;
  }
}

void reweigh_users(Queue& queue) {
  Leaf& leaf = *queue.leaf;
  for (User* user : leaf.present_users) user->weight = weight_of(queue, user->name);
  leaf.active_weights = sum_weights(queue, leaf.active_users);
  ++leaf.users_version;
}

float all_weights(const Queue& queue) {
  const Leaf& leaf = *queue.leaf;
  return sum_weights(queue, queue.config->user_weights.empty() ? leaf.present_users : in_table_order(leaf));
}

}  // namespace fairway::capacity
