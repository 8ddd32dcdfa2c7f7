#pragma once

#include <optional>
#include <string_view>

#include "scheduler/cluster/cause.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// The most that one container may have. `queue` is null where it does not exist yet. `cluster_maximum` is the
/// configured maximum allocation, lowered to the largest live node.
Resources largest_request(const QueueConfig* queue, const Resources& cluster_maximum);

/// Why Hadoop calls such a request invalid, if it does. `asker` opens the sentence, as in "its master".
/// `queue` is `kNoId` where it does not exist yet.
std::optional<Reason> check_request(const QueueTree& tree, QueueId queue, std::string_view asker, const Resources& size,
                                    std::string_view label, const Resources& cluster_maximum);

}  // namespace fairway
