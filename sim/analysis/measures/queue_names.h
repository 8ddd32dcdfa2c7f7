#pragma once

#include <string_view>
#include <vector>

#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// True when `name` is the queue's full path, or the end of it: "train" and "ml.train" both name "root.ml.train".
bool names_queue(std::string_view name, std::string_view path);

/// Every name of which that holds. The views point into `path`.
std::vector<std::string_view> names_of_queue(std::string_view path);

/// The queues that `name` may mean.
std::vector<QueueId> queues_named(std::string_view name, const std::vector<QueueMetrics>& queues);

/// Each parent before its children, and those in order of their names.
std::vector<QueueId> tree_order(const std::vector<QueueMetrics>& queues);

}  // namespace fairway
