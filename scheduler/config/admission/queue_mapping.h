#pragma once

#include <optional>
#include <span>
#include <string>

#include "scheduler/cluster/request.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// Throws `InputError` for a rule whose target can never be a leaf queue.
void check_mapping_rules(const QueueTree& tree);

/// What the mapping rules make of an app. With neither field, it goes to the queue that it named.
struct Mapping {
  std::optional<std::string> path;  ///< Of a leaf that exists or may be created.
  std::optional<std::string> refusal;
};

/// `groups` are the user's, the primary one first.
Mapping map_to_queue(const QueueTree& tree, const Submission& submission, std::span<const std::string> groups);

}  // namespace fairway
