#include "scheduler/gang/tightest_fit.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace fairway {
namespace {

/// How many containers of the shape the nodes have room for.
std::int64_t room_for(const Placer& placer, ShapeId shape, std::span<const NodeId> nodes) {
  const Resources& size = placer.shape(shape).size;
  std::int64_t room = 0;
  for (const NodeId node : nodes) {
    if (!placer.fits(shape, node)) continue;
    std::int64_t count = std::numeric_limits<int>::max();
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (size[type] > 0) count = std::min(count, placer.nodes()[node].free[type] / size[type]);
    }
    room += count;
  }
  return room;
}

/// The roomiest subdomains take the members, until one can take all that are left: then the tightest such does.
void append_compactly(const Placer& placer, ShapeId shape, std::int64_t count, std::span<const NodeId> domain,
                      NetworkLevel level, std::vector<NodeId>& order) {
  if (level == NetworkLevel::kRack) {
    order.insert(order.end(), domain.begin(), domain.end());
    return;
  }
  const NetworkLevel below = level == NetworkLevel::kCluster ? NetworkLevel::kBlock : NetworkLevel::kRack;
  std::map<std::size_t, std::vector<NodeId>> subdomains;
  for (const NodeId node : domain) subdomains[placer.domain_of(node, below)].push_back(node);
  std::multimap<std::int64_t, std::span<const NodeId>> by_room;
  for (const auto& entry : subdomains) by_room.emplace(room_for(placer, shape, entry.second), entry.second);
  while (!by_room.empty()) {
    const auto next = by_room.lower_bound(std::min(count, by_room.rbegin()->first));
    append_compactly(placer, shape, std::min(count, next->first), next->second, below, order);
    count = std::max<std::int64_t>(0, count - next->first);
    by_room.erase(next);
  }
}

}  // namespace

std::vector<std::span<const NodeId>> tightest_domains(const Placer& placer, const GangPart& part, NetworkLevel level) {
  std::multimap<std::int64_t, std::span<const NodeId>> by_room;
  for (const std::vector<NodeId>& domain : placer.domains(level)) {
    if (const std::int64_t room = room_for(placer, part.shape, domain); room >= part.count)
      by_room.emplace(room, domain);
  }
  std::vector<std::span<const NodeId>> domains;
  domains.reserve(by_room.size());
  for (const auto& entry : by_room) domains.push_back(entry.second);
  return domains;
}

std::vector<NodeId> compact_order(const Placer& placer, const GangPart& part, std::span<const NodeId> domain,
                                  NetworkLevel level) {
  std::vector<NodeId> order;
  append_compactly(placer, part.shape, part.count, domain, level, order);
  return order;
}

}  // namespace fairway
