#pragma once

// How one leaf's holdings in one partition would be shared among its apps, by user limit and by priority.

#include <map>
#include <vector>

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

struct UserShare {
  Amounts masters;
  Amounts tasks;  ///< What the user holds besides masters.
  Amounts limit;  ///< On tasks.
  Amounts ideal;
  Amounts selected;
  bool has_paid_excess = false;
};

struct AppShare {
  const AppState* app = nullptr;
  UserShare* user = nullptr;
  Amounts used;
  Amounts master;
  Amounts selected;
  Amounts ideal;
  Amounts lacks;   ///< Of its ideal.
  Amounts spares;  ///< Beyond its ideal, as far as the limits on preemption allow.
  Amounts owed;    ///< The part of that which another app has a right to.
};

struct AppShares {
  std::map<const User*, UserShare> users;
  std::vector<AppShare> apps;  ///< The least deserving first. One that can neither take nor give may be missing.
};

/// Refreshes the leaf's limit among all users, unless the leaf has only one app or is too little used.
/// FifoIntraQueuePreemptionPlugin.computeAppsIdealAllocation
AppShares share_among_apps(Round& round, Queue& queue, PartitionId partition);

}  // namespace fairway::capacity::preemption
