#pragma once

// Where auto-created queues get their properties from.

#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"

namespace fairway {

/// The path under which a managed parent keeps the properties of its leaves.
inline std::string managed_template_path(std::string_view parent) {
  return std::string{parent} + ".leaf-queue-template";
}

/// How many levels of dynamic queues may hang below `path`.
int max_dynamic_depth(const QueueContext& context, std::string_view path);

/// What the `auto-queue-creation-v2` templates of `parent`, and of wildcards that match it, give a child. By name.
Properties dynamic_template(const QueueContext& context, std::string_view parent, bool for_leaf);

/// The properties, by name, that `queue` takes from a template in place of its own. None for a static queue.
Properties template_overrides(const QueueContext& context, std::string_view parent, const QueueConfig& queue);

/// The labels that `queue` has capacities for.
const std::vector<LabelId>& configured_labels(const QueueContext& context, std::string_view parent,
                                              const QueueConfig& queue);

/// Reads `leaf_template`. Throws `InputError`.
void read_managed_template(const QueueContext& context, QueueConfig& parent);
/// Works out the fractions of a template that gives absolute resources.
void derive_template_fractions(const QueueContext& context, QueueConfig& parent);

}  // namespace fairway
