#include "scheduler/volcano/config/queue_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scheduler/config/queues/queue_path.h"
#include "scheduler/event/weighted_queues.h"

namespace fairway::volcano {

QueueSource::QueueSource(const PolicySetup& setup) : ledger_{setup.ledger} {
  if (has_capacities(setup.properties)) {
    properties_ = setup.properties;
    hadoop_ = std::make_unique<WeightedQueues>(setup);
  } else {
    objects_ = read_queue_specs(setup.properties, ledger_.types(), setup.warn);
    apps_.resize(objects_.size());
  }
}

QueueSource::~QueueSource() = default;

std::size_t QueueSource::size() const { return hadoop_ ? hadoop_->size() : objects_.size(); }

std::vector<QueueSpec> QueueSource::specs() {
  if (!hadoop_) return objects_;
  std::vector<QueueSpec> specs =
      translate_queues(hadoop_->summarise(), ledger_.partitions(), properties_, ledger_.types());
  for (QueueId id = 0; id < specs.size(); ++id) specs[id].default_label = (*hadoop_)[id].default_label.value_or("");
  return specs;
}

Admission QueueSource::admit(const Submission& submission) {
  if (hadoop_) return hadoop_->admit(submission);
  const std::string& name = submission.queue;
  const std::string below_root = "root." + name;
  const auto found = std::ranges::find_if(objects_, [&](const QueueSpec& spec) {
    return spec.is_live && (spec.path == name || spec.path == below_root || last_part_of(spec.path) == name);
  });
  if (found == objects_.end()) return {.refusal = Reason{Cause::kMapping, fmt::format("there is no queue {}", name)}};
  const auto id = static_cast<QueueId>(found - objects_.begin());
  if (!found->is_leaf) {
    return {.refusal = Reason{Cause::kMapping, fmt::format("{} is a parent, and only leaves take jobs", found->path)}};
  }
  if (!found->is_open) return {.refusal = Reason{Cause::kQueueStopped, found->path + " is closed", id}};
  ++apps_[id];
  return {id};
}

void QueueSource::app_left(QueueId leaf) {
  if (hadoop_) {
    hadoop_->app_left(leaf);
  } else {
    --apps_[leaf];
  }
}

void QueueSource::reconfigure(const Properties& properties) {
  if (hadoop_) {
    // For its refusals of Volcano's own keys.
    translate_queues(hadoop_->summarise(), ledger_.partitions(), properties, ledger_.types());
    if (const auto refusal = hadoop_->reconfigure(properties)) throw InputError{{}, *refusal};
    properties_ = properties;
    return;
  }
  // A queue keeps its id, and one that is added comes last, as a younger object does.
  std::vector<QueueSpec> merged = objects_;
  for (QueueSpec& spec : merged) spec.is_live = false;
  const auto id_of = [&](std::string_view path) {
    return static_cast<QueueId>(std::ranges::find(merged, path, &QueueSpec::path) - merged.begin());
  };
  for (QueueSpec& spec : read_queue_specs(properties, ledger_.types(), {})) {
    if (spec.parent != kNoId) spec.parent = id_of(parent_of(spec.path));
    const QueueId id = id_of(spec.path);
    if (id == merged.size()) merged.emplace_back();
    merged[id] = std::move(spec);
  }
  for (std::size_t index = 0; index < apps_.size(); ++index) {
    if (apps_[index] == 0 || (merged[index].is_live && merged[index].is_leaf)) continue;
    throw InputError{{}, fmt::format("{} has jobs, so it must stay a leaf", merged[index].path)};
  }
  objects_ = std::move(merged);
  apps_.resize(objects_.size());
}

}  // namespace fairway::volcano
