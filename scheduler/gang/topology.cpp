#include "scheduler/gang/topology.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "scheduler/gang/gang.h"

namespace fairway {
namespace {

/// How many of the gang's members the free room of these nodes holds.
int members_held(const App& app, const Gang& gang, const std::vector<const Node*>& nodes) {
  std::vector<Resources> rooms;
  rooms.reserve(nodes.size());
  for (const Node* node : nodes) rooms.push_back(each_max(node->total - node->used, {}));
  int held = 0;
  for (const GangPart& part : gang.parts) {
    const std::vector<std::string>& models = app.ask(part.stage).request->gpu_models;
    int missing = part.count;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
      const Node& node = *nodes[place];
      if (node.partition != part.partition) continue;
      if (!models.empty() && std::ranges::count(models, node.gpu_model) == 0) continue;
      for (; missing > 0 && part.size.fits_in(rooms[place]); --missing) rooms[place] -= part.size;
    }
    held += part.count - missing;
  }
  return held;
}

}  // namespace

std::string_view name_of(NetworkLevel level) {
  static constexpr auto kNames = std::to_array<std::string_view>({"rack", "block", "cluster"});
  return kNames.at(static_cast<std::size_t>(level));
}

NetworkLevel distance(const Node& left, const Node& right) {
  if (left.rack == right.rack) return NetworkLevel::kRack;
  return left.block == right.block ? NetworkLevel::kBlock : NetworkLevel::kCluster;
}

NetworkLevel span_of(const Ledger& ledger, const App& app) {
  NetworkLevel span = NetworkLevel::kRack;
  const Node* first = nullptr;
  for (const ContainerId id : app.containers) {
    if (ledger.container(id).stage == kMasterStage) continue;
    const Node& node = ledger.nodes()[ledger.container(id).node];
    if (first == nullptr) first = &node;
    span = std::max(span, distance(*first, node));
  }
  return span;
}

std::optional<Reason> why_network_blocks(const Ledger& ledger, const App& app, const Gang& gang) {
  const NetworkLevel level = gang.topology.required;
  if (level == NetworkLevel::kCluster) return std::nullopt;
  std::vector<const Node*> cluster;
  std::map<std::pair<std::string_view, RackId>, std::vector<const Node*>> domains;
  for (const Node& node : ledger.nodes()) {
    if (!node.live) continue;
    cluster.push_back(&node);
    domains[{node.block, level == NetworkLevel::kRack ? node.rack : RackId{}}].push_back(&node);
  }
  if (members_held(app, gang, cluster) < gang.members()) return std::nullopt;
  int most = 0;
  for (const auto& domain : domains) most = std::max(most, members_held(app, gang, domain.second));
  if (most == gang.members()) return std::nullopt;
  return Reason{Cause::kTopology,
                fmt::format("its gang of {0} tasks must lie within one {1}; the cluster has room for all of them, but "
                            "no {1} has room for more than {2}",
                            gang.members(), name_of(level), most)};
}

Reason no_room_in_domain(const App& app) {
  return {Cause::kTopology, fmt::format("only nodes outside the {} in which its gang runs have room for its task",
                                        name_of(app.submission->topology.required))};
}

}  // namespace fairway
