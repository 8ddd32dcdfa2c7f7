#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scheduler/capacity/state/amounts.h"
#include "scheduler/capacity/state/by_partition.h"
#include "scheduler/capacity/state/moment.h"

namespace fairway::capacity {

struct AppState;
struct Queue;
struct User;

/// What one stage, or the master, wants in the present attempt. Its counters outlive a count of zero.
struct AskState {
  struct Rack {
    RackId id = 0;
    bool named = false;  ///< By the stage itself, and not only as the rack of a named node.
  };

  Amounts size;  ///< As it will be granted.
  AppState* app = nullptr;
  int count = 0;
  PartitionId partition = kDefaultPartition;
  StageIndex stage = 0;
  int priority = 0;
  bool relax = true;
  bool was_resized = false;          ///< While it held reservations, so that those may have another size.
  bool has_outgrown_a_node = false;  ///< One that it had reserved. Kept by skipping/retries.h.
  std::vector<HostId> hosts;         ///< Both are sorted.
  std::vector<Rack> racks;

  std::int64_t missed_opportunities = 0;
  std::int64_t missed_in_default_partition = 0;
  std::vector<NodeId> reservations;            ///< Oldest first.
  std::int64_t failed_retries = 0;             ///< Since it last gained or lost a reservation.
  std::uint32_t first_reservation_number = 0;  ///< Of the reservation that ended its last spell with none.

  // Kept by skipping/retries.h.
  Moment retries_counted_to;
  Moment cannot_starve_before;

  [[nodiscard]] bool names_places() const { return !racks.empty(); }
};

struct AppAccount {
  Amounts used;
  Amounts reserved;
};

struct AppState {
  enum class Standing : std::uint8_t { kAbsent, kHeld, kWaiting, kAdmitted };

  std::vector<AskState*> open_asks;  ///< Those with a count, by priority and then stage.
  User* user = nullptr;
  int reservation_count = 0;
  /// Once the leaf has looked at it, every call from its master refreshes the leaf's user limit.
  bool was_examined = false;
  bool needs_reordering = false;
  bool is_listed_asking = false;
  bool counts_as_asking = false;  ///< Towards its user being active. This survives an attempt.
  Standing standing = Standing::kAbsent;

  // The keys of the leaf's order. The fair ones lag, as Hadoop's do: see app_order.h.
  int priority = 0;
  std::int64_t sequence = 0;  ///< Of its submission.
  Millis attempt_start = 0;
  bool breaks_fair_ties = true;  ///< By `attempt_start` and by demand, before `sequence`.
  double fair_magnitude = 0;
  std::int64_t fair_used_mib = 0;
  std::int64_t fair_demand_mib = 0;

  AppId id = 0;
  Queue* queue = nullptr;
  ByPartition<AppAccount> accounts;
  std::vector<AskState> asks;  ///< The master's, then one for each stage.
  std::vector<PartitionId> partitions_asked;

  /// What it counts for against the master limits. An unmanaged app counts for the minimum allocation.
  Amounts master_size;
  PartitionId master_partition = kDefaultPartition;
  std::optional<PartitionId> own_partition;  ///< That of the app's own `label`.

  int attempt = 0;
  std::uint32_t containers_numbered = 0;  ///< In this attempt.
  bool is_runnable = false;               ///< Under `max-parallel-apps`.
  int times_listed_runnable = 0;
  int killed_but_charged = 0;

  AskState& ask(StageIndex stage) { return asks[static_cast<std::size_t>(stage - kMasterStage)]; }

  [[nodiscard]] bool asks_in(PartitionId partition) const {
    for (const AskState* ask : open_asks) {
      if (ask->partition == partition) return true;
    }
    return false;
  }

  [[nodiscard]] Amounts pending(PartitionId partition) const {
    Amounts sum;
    for (const AskState* ask : open_asks) {
      if (ask->partition == partition) sum += ask->size * ask->count;
    }
    return sum;
  }
};

/// What the ledger does not record of a running container.
struct ContainerState {
  std::uint32_t number = 0;  ///< Hadoop's container id within the attempt; a reservation already has it.
  std::uint16_t attempt = 0;
  bool borrows_label = false;  ///< It asked for no label and runs on a shared one.
  bool was_reserved = false;
  bool is_killable = false;
};

}  // namespace fairway::capacity
