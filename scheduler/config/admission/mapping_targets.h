#pragma once

#include <string>
#include <string_view>

#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// A rule's target, looked up among the queues.
struct MappingTarget {
  std::string path;     ///< From the root.
  std::string problem;  ///< Empty when an app can be placed there.
};

/// `name` has no variables left, and may start with a short name.
MappingTarget resolve_target(const QueueTree& tree, std::string_view name, bool may_create);

/// Why no values of its variables could make `pattern` a leaf queue; empty if some could.
std::string problem_with_pattern(const QueueTree& tree, const std::string& pattern);

/// Why the release cannot find a queue by this name, if that is a path and it knows none.
std::string problem_with_path(const QueueTree& tree, std::string_view name);

/// "there is no queue NAME", or that several have it.
std::string describe_missing_queue(const QueueTree& tree, std::string_view name);

}  // namespace fairway
