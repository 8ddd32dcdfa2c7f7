#include "scheduler/cluster/ledger.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace fairway {
namespace {

template <class Record>
std::uint32_t take_slot(std::vector<Record>& records, std::vector<std::uint32_t>& free_slots) {
  if (free_slots.empty()) {
    records.emplace_back();
    return static_cast<std::uint32_t>(records.size() - 1);
  }
  const std::uint32_t slot = free_slots.back();
  free_slots.pop_back();
  return slot;
}

}  // namespace

Ledger::Ledger(ResourceTypes types, std::vector<Partition> partitions, LedgerListener& listener)
    : types_{std::move(types)}, partitions_{std::move(partitions)}, listener_{&listener} {}

std::optional<PartitionId> Ledger::find_partition(std::string_view label) const {
  for (PartitionId id = 0; id < partitions_.size(); ++id) {
    if (partitions_[id].label == label) return id;
  }
  return std::nullopt;
}

ContainerId Ledger::start_container(AppId app_id, StageIndex stage, NodeId node_id, const Resources& size,
                                    int shared_gpu) {
  App& app = apps_[app_id];
  Ask& ask = app.ask(stage);
  assert(ask.count > 0);
  --ask.count;
  --app.unmet;
  if (ask.granted == nullptr || *ask.granted != size) ask.granted = intern_size(size);

  const ContainerId id = take_slot(containers_, free_containers_);
  containers_[id] = {.size = ask.granted,
                     .serial = allocations_++,
                     .start = now_,
                     .app = app_id,
                     .stage = stage,
                     .node = node_id,
                     .place_in_app = static_cast<std::uint32_t>(app.containers.size()),
                     .shared_gpu = static_cast<std::int16_t>(shared_gpu)};
  app.containers.push_back(id);
  Node& node = nodes_[node_id];
  node.used += size;
  node.containers.push_back(id);
  containers_[id].due = listener_->container_started(id);
  return id;
}

void Ledger::end_container(ContainerId id, ContainerOutcome outcome) {
  Container& container = containers_[id];
  assert(container.outcome == ContainerOutcome::kRunning);
  container.outcome = outcome;
  Node& node = nodes_[container.node];
  node.used -= *container.size;
  node.containers.erase(std::find(node.containers.begin(), node.containers.end(), id));
  std::vector<ContainerId>& siblings = apps_[container.app].containers;
  siblings[container.place_in_app] = siblings.back();
  containers_[siblings.back()].place_in_app = container.place_in_app;
  siblings.pop_back();
  listener_->container_ended(id);
  free_containers_.push_back(id);
}

void Ledger::publish_queues(std::vector<QueueSummary> queues) {
  queues_ = std::move(queues);
  listener_->queues_changed(queue_ids());
}

void Ledger::publish_changed_queues(const std::vector<std::pair<QueueId, QueueSummary>>& queues) {
  std::vector<QueueId> ids;
  ids.reserve(queues.size());
  for (const auto& [id, summary] : queues) {
    if (id >= queues_.size()) queues_.resize(id + 1);
    queues_[ids.emplace_back(id)] = summary;
  }
  listener_->queues_changed(ids);
}

std::vector<QueueId> Ledger::queue_ids() const {
  std::vector<QueueId> ids(queues_.size());
  std::iota(ids.begin(), ids.end(), kRootQueue);
  return ids;
}

HostId Ledger::intern_host(const std::string& name) {
  const auto [entry, is_new] = hosts_.try_emplace(name, static_cast<HostId>(hosts_.size()));
  if (is_new) host_racks_.push_back(intern_rack("default-rack"));
  return entry->second;
}

RackId Ledger::intern_rack(const std::string& name) {
  return racks_.try_emplace(name, static_cast<RackId>(racks_.size())).first->second;
}

void Ledger::place_host(const std::string& name, const std::string& rack) {
  const HostId host = intern_host(name);
  host_racks_[host] = intern_rack(rack);
}

NodeId Ledger::add_node(Node node) {
  total_ += node.total;
  partitions_[node.partition].total += node.total;
  ++live_nodes_;
  nodes_.push_back(std::move(node));
  return static_cast<NodeId>(nodes_.size() - 1);
}

void Ledger::remove_node(NodeId id) {
  Node& node = nodes_[id];
  node.live = false;
  total_ -= node.total;
  partitions_[node.partition].total -= node.total;
  --live_nodes_;
}

void Ledger::shrink_node(NodeId id, const Resources& lost) {
  nodes_[id].total -= lost;
  total_ -= lost;
  partitions_[nodes_[id].partition].total -= lost;
}

AppId Ledger::open_app(App app) {
  const AppId id = take_slot(apps_, free_apps_);
  apps_[id] = std::move(app);
  return id;
}

void Ledger::set_ask(AppId app_id, StageIndex stage, int count) {
  App& app = apps_[app_id];
  app.unmet += count - app.ask(stage).count;
  app.ask(stage).count = count;
}

void Ledger::close_app(AppId id) {
  assert(apps_[id].containers.empty());
  apps_[id] = {};
  free_apps_.push_back(id);
}

const Resources* Ledger::intern_size(const Resources& size) {
  return &sizes_.try_emplace(size.amounts, size).first->second;
}

void Ledger::dismiss_listener() {
  static struct Nobody final : LedgerListener {
    Millis container_started(ContainerId /*id*/) override { return kForever; }
    void container_ended(ContainerId /*id*/) override {}
    void queues_changed(std::span<const QueueId> /*ids*/) override {}
  } nobody;
  listener_ = &nobody;
}

}  // namespace fairway
