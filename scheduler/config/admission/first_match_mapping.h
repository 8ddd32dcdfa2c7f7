#pragma once

// Queue mappings as they were before 3.4. The first that matches decides, and there is no fall-back to a default queue.

#include <span>
#include <string>

#include "scheduler/config/admission/queue_mapping.h"

namespace fairway {

/// Why Hadoop refuses to start with the rule; empty if it does not.
std::string problem_with_first_match(const QueueTree& tree, const MappingRule& rule);

Mapping map_by_first_match(const QueueTree& tree, const Submission& submission, std::span<const std::string> groups);

}  // namespace fairway
