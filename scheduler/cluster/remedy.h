#pragma once

// How a policy says which of its settings might lift a cause. These are guesses: `why` and `tune` rerun the scenario
// with each, and show only those that help. So a guess may change nothing, or be refused.
// scheduler/advice has the remedies that serve any policy with a queue tree.

#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/config/releases/release.h"
#include "scheduler/config/settings/config_view.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// A `Setting` has the keys that `--set` takes. This one names a placement.
inline constexpr const char* kPlacementKey = "placement";

/// One idea in several strengths, mildest first.
struct Remedy {
  std::vector<Setting> strengths;
};

/// A finding of `check`.
struct Pitfall {
  std::string key;
  std::string cause;
  std::string fix;
};

/// An app, one cause that held it back or refused it, and the cluster around it.
struct BlockedApp {
  const ConfigView& config;
  Release release;
  const ResourceTypes& types;
  std::span<const QueueSummary> queues;
  std::span<const Partition> partitions;
  std::string placement;  ///< Empty for the policy's own choice.

  Submission submission;
  std::vector<Request> stages;
  std::string queue;  ///< The path of its leaf; empty if it was rejected.

  Cause cause = Cause::kClusterFull;
  bool is_refusal = false;
  Request request;             ///< What it waited for.
  std::string limiting_queue;  ///< Empty unless a queue's limit binds.
  /// The leaf that held the room or was served instead, which may be the app's own. Empty if there was none.
  std::string rival_queue;
};

}  // namespace fairway
