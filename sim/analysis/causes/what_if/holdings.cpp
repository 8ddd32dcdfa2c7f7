#include "sim/analysis/causes/what_if/holdings.h"

#include <algorithm>

namespace fairway {

void Holdings::follow_nodes(const Ledger& ledger) {
  live_nodes_.resize(ledger.partitions().size());
  for (; nodes_known_ < ledger.nodes().size(); ++nodes_known_) {
    live_nodes_[ledger.nodes()[nodes_known_].partition].push_back(nodes_known_);
  }
  std::ptrdiff_t listed = 0;
  for (const std::vector<NodeId>& nodes : live_nodes_) listed += std::ssize(nodes);
  if (listed == ledger.live_nodes()) return;
  for (std::vector<NodeId>& nodes : live_nodes_)
    std::erase_if(nodes, [&](NodeId id) { return !ledger.nodes()[id].live; });
}

void Holdings::add_app(const Ledger& ledger, AppId app) {
  const ByPartition nothing(ledger.partitions().size());
  const App& record = ledger.app(app);
  const auto [user, is_new] = user_numbers_.try_emplace({record.queue, record.submission->user}, users_.size());
  if (is_new) users_.push_back(nothing);
  if (queues_.size() < ledger.queues().size()) queues_.resize(ledger.queues().size(), nothing);
  if (app >= apps_.size()) apps_.resize(app + 1);
  last_served_.resize(nothing.size(), kNoId);
  apps_[app] = {user->second, nothing};
  asks_changed(ledger, app);
}

void Holdings::asks_changed(const Ledger& ledger, AppId app) {
  if (ledger.app(app).unmet > 0) {
    asking_.insert(app);
  } else {
    asking_.erase(app);
  }
}

void Holdings::container_started(const Ledger& ledger, ContainerId container) {
  const Container& record = ledger.container(container);
  next_serial_ = record.serial + 1;
  last_served_[ledger.nodes()[record.node].partition] = record.app;
  charge(ledger, record, *record.size);
  if (ledger.app(record.app).unmet == 0) asking_.erase(record.app);
}

void Holdings::container_ended(const Ledger& ledger, ContainerId container) {
  charge(ledger, ledger.container(container), Resources{} - *ledger.container(container).size);
}

void Holdings::remove_app(AppId app) {
  asking_.erase(app);
  std::replace(last_served_.begin(), last_served_.end(), app, AppId{kNoId});
}

Resources Holdings::of_queue(QueueId queue, PartitionId partition) const {
  return queue < queues_.size() ? queues_[queue][partition] : Resources{};
}

void Holdings::charge(const Ledger& ledger, const Container& container, const Resources& amount) {
  const PartitionId partition = ledger.nodes()[container.node].partition;
  apps_[container.app].held[partition] += amount;
  users_[user_of(container.app)][partition] += amount;
  for (QueueId queue = ledger.app(container.app).queue; queue != kNoId; queue = ledger.queues()[queue].parent) {
    queues_[queue][partition] += amount;
  }
}

}  // namespace fairway
