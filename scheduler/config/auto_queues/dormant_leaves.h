#pragma once

// Each auto-created queue changes the shares of all its siblings, so a queue for each user would cost the square of
// their number. But most such leaves are idle, and what an idle leaf is left with depends on the last sizing alone.
// So it falls *dormant*: it leaves its parent's `children`, and is sized once when it wakes.

#include <functional>
#include <vector>

#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// Of the parent's auto-created leaves that are idle, those that their siblings' shares can do without fall dormant.
/// The family must have just been sized. Returns whether any child is dormant.
bool let_leaves_sleep(QueueTree& tree, QueueId parent, const std::function<bool(QueueId)>& is_idle);

// These return the leaves that have missed a sizing, and now have had it.

std::vector<QueueId> wake_leaf(QueueTree& tree, QueueId leaf);
std::vector<QueueId> wake_leaves_of(QueueTree& tree, QueueId parent);

}  // namespace fairway
