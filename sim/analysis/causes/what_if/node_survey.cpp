#include "sim/analysis/causes/what_if/node_survey.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>

namespace fairway {
namespace {

constexpr std::int64_t kMostNodesSurveyed = 200;
/// Testing a node costs about this part of looking at a container.
constexpr std::int64_t kNodesPerUnitOfWork = 4;

}  // namespace

NodeSurvey::NodeSurvey(Contest& contest, AppId app, std::uint64_t first_serial)
    : contest_{contest},
      ledger_{contest.ledger()},
      app_{app},
      bid_{contest.bid(app)},
      request_{*ledger_.app(app).ask(bid_.stage).request} {
  std::span<const NodeId> suitable = contest.holdings().live_nodes(bid_.partition);
  std::vector<NodeId> chosen;
  if (!request_.gpu_models.empty() || !request_.nodes.empty()) {
    std::ranges::copy_if(suitable, std::back_inserter(chosen), [&](NodeId id) { return suits(ledger_.nodes()[id]); });
    suitable = chosen;
  }
  contest_.work += std::ssize(ledger_.nodes()) / kNodesPerUnitOfWork;
  stride_ = std::ssize(suitable) / (kMostNodesSurveyed + 1) + 1;
  for (std::size_t place = 0; place < suitable.size(); place += static_cast<std::size_t>(stride_)) {
    look_at(*nodes_.emplace_back(&ledger_.nodes()[suitable[place]]), first_serial);
  }
  open_ = open_ * stride_;
  contested_ = contested_ * stride_;
}

// Takes containers from the other leaves, each node's newest first, until none is above its guarantee.
Resources NodeSurvey::returned() const {
  std::map<QueueId, Resources> excess;
  for (const QueueId queue : contest_.borrowers(bid_.partition)) {
    if (queue != ledger_.app(app_).queue) excess[queue] = contest_.excess(queue, bid_.partition);
  }
  Resources sum;
  for (const Node* node : nodes_) {
    Resources room = contest_.counted(node->total - node->used);
    for (auto id = node->containers.rbegin(); id != node->containers.rend() && !excess.empty(); ++id) {
      ++contest_.work;
      const Container& container = ledger_.container(*id);
      const auto above = excess.find(ledger_.app(container.app).queue);
      if (above == excess.end()) continue;
      const Resources size = contest_.counted(*container.size);
      if (contest_.share(each_min(above->second, size)) <= 0) continue;
      room += size;
      above->second -= size * stride_;
      if (contest_.share(above->second) <= 0) excess.erase(above);
    }
    sum += filled(room, slots_in(room, bid_.size));
  }
  return sum * stride_;
}

// Only where the queue has a guarantee: that room is nearer to hand than what others must first give back.
std::int64_t NodeSurvey::slots_under_other_labels() const {
  std::int64_t slots = 0;
  for (const Node& node : ledger_.nodes()) {
    if (!node.live || suits(node) || contest_.guaranteed(ledger_.app(app_).queue, node.partition).is_zero()) continue;
    slots += slots_in(contest_.counted(node.total - node.used), bid_.size);
  }
  contest_.work += std::ssize(ledger_.nodes());
  return std::min(slots, bid_.wanted);
}

bool NodeSurvey::suits(const Node& node) const {
  if (!node.live || node.partition != bid_.partition) return false;
  const auto admits = [](const std::vector<std::string>& names, const std::string& name) {
    return names.empty() || std::ranges::find(names, name) != names.end();
  };
  return admits(request_.gpu_models, node.gpu_model) &&
         (request_.relax || !request_.racks.empty() || admits(request_.nodes, node.name));
}

/// What is left of the room once each type that the ask needs is cut to so many containers.
inline Resources NodeSurvey::filled(Resources room, std::int64_t slots) const {
  if (slots == 0) return {};
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (bid_.size[type] > 0) room[type] = slots * bid_.size[type];
  }
  return room;
}

void NodeSurvey::look_at(const Node& node, std::uint64_t first_serial) {
  const Resources free = contest_.counted(node.total - node.used);
  Resources room = free;
  auto newer = node.containers.rbegin();
  for (; newer != node.containers.rend() && ledger_.container(*newer).serial >= first_serial; ++newer) {
    if (ledger_.container(*newer).app != app_) room += *ledger_.container(*newer).size;
  }
  room = contest_.counted(room);
  const std::span<const ContainerId> recent{newer.base(), node.containers.end()};
  contest_.work += 1 + std::ssize(recent);
  const std::int64_t slots = slots_in(room, bid_.size);
  if (slots == 0) return;
  contested_ += filled(room, slots);
  open_ += filled(free, room == free ? slots : slots_in(free, bid_.size));
  for (const ContainerId id : recent) {
    const Container& container = ledger_.container(id);
    if (container.app == app_) continue;
    Taken& taken = rivals_[container.app];
    taken.amount += contest_.counted(*container.size) * stride_;
    taken.containers += stride_;
    taken.has_master = taken.has_master || container.stage == kMasterStage;
  }
}

bool could_ever_fit(Contest& contest, AppId app) {
  const Bid& bid = contest.bid(app);
  return std::ranges::any_of(contest.ledger().nodes(), [&](const Node& node) {
    return node.live && node.partition == bid.partition && slots_in(node.total, bid.size) > 0;
  });
}

}  // namespace fairway
