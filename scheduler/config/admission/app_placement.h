#pragma once

#include <optional>
#include <string>

#include "scheduler/cluster/cause.h"
#include "scheduler/cluster/request.h"
#include "scheduler/config/auto_queues/auto_queues.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// The cluster at the moment of a submission.
struct PlacementSetting {
  const UserGroups& groups;
  Resources cluster_maximum;  ///< The configured maximum allocation, lowered to the largest live node.
  Millis now = 0;
  SubtreeResized resized;
};

struct AppPlacement {
  QueueId leaf = kNoId;
  int priority = 0;
  Millis lifetime = kForever;
  Resources master_size;  ///< Rounded as it will be granted.
  std::string master_label;
  std::optional<Reason> refusal;
};

/// Takes an app through Hadoop's mappings, request checks and ACLs to a leaf, which it may create. The leaf's state
/// and its limits on apps are left to the caller.
AppPlacement place_app(QueueTree& tree, const Submission& submission, const PlacementSetting& setting);

}  // namespace fairway
