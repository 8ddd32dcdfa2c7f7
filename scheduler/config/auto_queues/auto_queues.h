#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// Told of each queue whose whole subtree has just been sized anew, or of a new leaf that was sized alone.
/// The tree may have gained or lost queues.
using SubtreeResized = std::function<void(QueueId top)>;

/// Creates the leaf at `path`, which may start with a short name, and any parents that it lacks.
/// Throws `InputError` where Hadoop would not; parents made until then stay.
QueueId create_queue(QueueTree& tree, std::string_view path, Millis now, const SubtreeResized& resized);

/// The paths of the parents that creating `path` would add, from the top. Throws `InputError` as `create_queue` does.
std::vector<std::string_view> missing_parents(const QueueTree& tree, std::string_view path);

void delete_dynamic_queue(QueueTree& tree, QueueId id, const SubtreeResized& resized);

}  // namespace fairway
