#pragma once

// Each auto-created queue changes the shares of all its siblings, so a queue for each user would cost the square of
// their number. But little happens in most such leaves, and what one is left with depends on the last sizing alone.
// So it falls *dormant*: it leaves its parent's `children`, and is sized once when it wakes.

#include <functional>
#include <vector>

#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// Of the parent's auto-created leaves that are willing, those that their siblings' shares can do without fall
/// dormant, and are returned. The family must have just been sized.
std::vector<QueueId> put_to_sleep(QueueTree& tree, QueueId parent, const std::function<bool(QueueId)>& is_willing);

// These return the leaves that have missed a sizing, and now have had it.

std::vector<QueueId> wake_leaf(QueueTree& tree, QueueId leaf);
std::vector<QueueId> wake_leaves_of(QueueTree& tree, QueueId parent);

}  // namespace fairway
