#pragma once

// Who may submit where, and at which priority. All of it allows everything unless `yarn.acl.enable` is set.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

struct Submitter {
  std::string_view user;
  std::span<const std::string> groups;
};

/// `name` need not exist yet: then the templates that would create it count too.
bool may_submit(const QueueTree& tree, const Submitter& submitter, std::string_view name);

/// For an app that names none. `queue` is null where it does not exist yet.
int default_priority(const QueueTree& tree, const Submitter& submitter, const QueueConfig* queue);
bool may_use_priority(const QueueTree& tree, const Submitter& submitter, const QueueConfig* queue, int priority);

}  // namespace fairway
