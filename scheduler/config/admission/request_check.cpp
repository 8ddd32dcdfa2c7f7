#include "scheduler/config/admission/request_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace fairway {
namespace {

std::string describe_limit(const QueueContext& context, const QueueConfig* queue, std::size_t type, std::int64_t wanted,
                           const Resources& cluster_maximum) {
  const auto amount = [&](const Resources& limit) { return context.types.describe(type, limit[type]); };
  const Resources& configured = context.scheduler.maximum_allocation;
  if (wanted > configured[type]) {
    const std::string of_type = fmt::format("yarn.resource-types.{}.maximum-allocation", context.types.name(type));
    const std::string key =
        type >= kGpus || context.properties->find(of_type) != nullptr
            ? of_type
            : fmt::format("yarn.scheduler.maximum-allocation-{}", type == kMemory ? "mb" : "vcores");
    if (context.properties->find(key) != nullptr) return fmt::format("{} allows {}", key, amount(configured));
    return fmt::format("Hadoop's default maximum is {}; add your yarn-site.xml to the config, or set {}",
                       amount(configured), key);
  }
  if (queue != nullptr && queue->is_leaf && wanted > queue->maximum_allocation[type]) {
    return fmt::format("the maximum-allocation of {} is {}", queue->path, amount(queue->maximum_allocation));
  }
  return fmt::format("the largest live node has {}", amount(cluster_maximum));
}

bool cluster_has_label(const LabelTable& labels, std::string_view label) {
  return std::ranges::any_of(labels.of_partitions(), [&](LabelId each) { return labels.name(each) == label; });
}

}  // namespace

Resources largest_request(const QueueConfig* queue, const Resources& cluster_maximum) {
  return queue != nullptr && queue->is_leaf ? each_min(queue->maximum_allocation, cluster_maximum) : cluster_maximum;
}

std::optional<Reason> check_request(const QueueTree& tree, QueueId queue, std::string_view asker, const Resources& size,
                                    std::string_view label, const Resources& cluster_maximum) {
  const QueueContext& context = tree.context();
  const QueueConfig* config = queue == kNoId ? nullptr : &tree.queues()[queue];
  const auto invalid = [&](std::string_view wanted, std::string_view obstacle) {
    return Reason{Cause::kInvalidRequest, fmt::format("{} asks for {}, but {}", asker, wanted, obstacle), queue};
  };
  const Resources largest = largest_request(config, cluster_maximum);
  for (std::size_t type = 0; type < context.types.size(); ++type) {
    if (size[type] <= largest[type]) continue;
    return invalid(context.types.describe(type, size[type]),
                   describe_limit(context, config, type, size[type], cluster_maximum));
  }
  if (label.empty()) return {};
  const auto invalid_label = [&](std::string_view obstacle) {
    return invalid(fmt::format("label {}", label), obstacle);
  };
  if (label.find("&&") != std::string_view::npos) return invalid_label("Hadoop takes only one label");
  if (config == nullptr) return {};
  if (!config->may_use(label))
    return invalid_label(fmt::format("it is not among the accessible-node-labels of {}", config->path));
  if (!cluster_has_label(context.labels, label)) return invalid_label("no node has it");
  return {};
}

}  // namespace fairway
