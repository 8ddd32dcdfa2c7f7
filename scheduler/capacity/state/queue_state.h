#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "scheduler/capacity/state/app_state.h"
#include "scheduler/capacity/state/turns.h"
#include "scheduler/config/queues/queue_config.h"

namespace fairway::capacity {

/// A walk for a labelled node first serves asks for its label and then, if that is shared, asks for none.
enum class Mode : std::uint8_t { kOwnLabel, kBorrowedLabel };

struct UserAccount {
  Amounts used;  ///< Reservations too.
  float usage_ratio = 0;
  Amounts masters;
};

/// One user within one leaf.
struct User {
  ByPartition<UserAccount> accounts;
  float weight = 1;
  bool is_present = false;  ///< Hadoop forgets a user, and the accounts, with the user's last app.
  bool is_active = false;
  std::int64_t refused_in_visit = -1;  ///< The leaf's count of visits when the user was last found above the limit.
  std::int64_t within_limit_at = -1;   ///< The leaf's `users_version` when the user was last found within it.
  std::int64_t refused_at = -1;        ///< The same for above it.
  std::int64_t missed_at = -1;         ///< The leaf's `users_version` when a walk last found the user forgotten.
  int asking_apps = 0;
  int waiting_apps = 0;
  int admitted_apps = 0;
  std::string name;

  /// A walk's refusal of a forgotten user is cached until the users change, and enrolling anew is no change.
  [[nodiscard]] bool is_known(std::int64_t users_version) const { return is_present && missed_at != users_version; }
};

/// A limit as it was worked out at one moment. Read it through limits/limit_variants.h.
struct VariedLimit {
  Amounts own;
  std::vector<Amounts> by_variant;
};

/// A user limit before weighting, and the version of the users' state that it was taken at.
struct UserLimitCache {
  std::int64_t version = -1;
  bool is_computed = false;
  VariedLimit limit;
};

struct LeafAccount {
  std::array<UserLimitCache, 2> active_limit;  ///< By mode.
  Amounts used_by_active_users;
  float usage_ratio = 0;
  Amounts masters;
  UserLimitCache all_users_limit;
};

/// Higher priority first, then the order of submission.
struct FirstComeOrder {
  bool operator()(const AppState* left, const AppState* right) const {
    return left->priority != right->priority ? left->priority > right->priority : left->sequence < right->sequence;
  }
};

/// A reservation on a borrowed label that was cancelled in a container's place. Hadoop goes on listing it for
/// preemption.
struct StaleReservation {
  std::int64_t app_sequence = 0;
  int attempt = 0;
  std::uint32_t number = 0;
  StageIndex stage = 0;
  NodeId node = 0;
  Amounts size;
};

struct Leaf {
  std::vector<AppState*> admitted;  ///< In the leaf's order.
  /// The part of `admitted` that may ask for something or is yet to be examined. Most apps only run.
  std::vector<AppState*> asking;
  std::vector<AppState*> to_reorder;
  AppOrder order = AppOrder::kFifo;
  ByPartition<LeafAccount> accounts;
  std::int64_t users_version = 0;
  std::int64_t visits = 0;
  /// What the parent allowed when an app was last examined. Read it through `limit_last_seen`.
  Amounts last_limit;
  bool sees_whole_cluster = false;  ///< It has only just read its settings, so its maximum does not cap that limit.

  Amounts user_ceiling;  ///< Of the default partition, for `is_within_even_share`.
  float active_weights = 0;
  int asking_users = 0;
  int waiting_only_users = 0;
  int waiting_only_users_seen = 0;  ///< When a user limit was last refreshed.
  std::vector<User*> active_users;  ///< Both in order of arrival.
  std::vector<User*> present_users;
  std::size_t most_users = 0;
  std::map<std::string, User, std::less<>> users;

  std::set<AppState*, FirstComeOrder> waiting;  ///< For room under the master limits.
  Amounts smallest_master;                      ///< No waiting master is smaller in any type.
  bool has_labelled_masters = false;            ///< May any be waiting.
  std::deque<AppState*> held;                   ///< By `max-parallel-apps`.
  std::vector<AppState> leaked_waiting;  ///< Ended apps that Hadoop forgets to take off its lists: see app_order.h.
  std::size_t leaked_admitted = 0;
  std::vector<StaleReservation> stale_reservations;

  [[nodiscard]] std::size_t app_count() const {
    return admitted.size() + waiting.size() + held.size() + leaked_waiting.size() + leaked_admitted;
  }
};

struct QueueAccount {
  Amounts used;  ///< Reservations too.
  Amounts maximum;
  std::int64_t pending = 0;  ///< Containers asked for.
  bool accessible = false;
  bool has_turn = false;
  int killable_count = 0;
  Turns turns;  ///< Of the children that a walk has reason to enter.

  // Kept by queue_order.h.
  Turn turn;
  std::uint64_t configured_need = 0;  ///< The part of its need that usage does not move.
  double usage_divisor = 0;
  bool ranks_children_apart = false;  ///< A child's rank does not depend on its siblings.

  Amounts reserved;
  Amounts killable;
};

/// Why no walk can propose anything in a queue: see skipping/blocked_queues.h.
enum class Blocked : std::uint8_t { kNo, kByUserLimits, kByMaximum };

struct Queue {
  Blocked blocked = Blocked::kNo;
  bool was_passed = false;
  bool needs_room = false;

  QueueId id = 0;
  Amounts room_when_passed;
  Queue* parent = nullptr;
  std::unique_ptr<Leaf> leaf;  ///< Null for a parent.
  const QueueConfig* config = nullptr;
  int apps = 0;           ///< Accepted and not yet removed, here or below.
  int runnable_apps = 0;  ///< By Hadoop's count, which goes wrong for good when it tries to release an app twice.
  int truly_runnable_apps = 0;
  ByPartition<QueueAccount> accounts;
  Amounts room_at_sizing;  ///< What a parent had left for its children when it last recomputed them.

  [[nodiscard]] const QueueShare& share(PartitionId partition) const { return config->shares[partition]; }
};

}  // namespace fairway::capacity
