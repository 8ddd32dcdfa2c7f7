#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/placement/change_log.h"
#include "scheduler/placement/node_sets.h"
#include "scheduler/placement/placement.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

using ShapeId = std::uint32_t;

/// Where a container goes.
struct Spot {
  NodeId node = kNoId;
  int device = kIdleDevice;  ///< Of a fractional GPU.
};

/// Keeps the room on every node and chooses among them with a named placement. It never touches the ledger, so a
/// caller may take and release spots on trial. The cost of a choice grows with the nodes that changed since the last
/// choice for that shape, not with the cluster.
class Placer {
 public:
  /// Throws `InputError` for an unknown placement.
  Placer(std::string_view placement, const ResourceTypes& types, std::uint64_t seed);

  /// In order of id. The node starts empty.
  void add_node(const Node& node);
  void remove_node(NodeId node);
  /// `lost` is in the ledger's units, and is free.
  void shrink_node(NodeId node, Resources lost);
  [[nodiscard]] const std::vector<NodeRoom>& nodes() const { return nodes_; }
  [[nodiscard]] std::span<const NodeId> nodes_on_host(HostId host) const;
  [[nodiscard]] std::span<const NodeId> nodes_in_rack(RackId rack) const;
  /// The nodes of each rack, of each block, or of the one cluster. Some lists may be empty.
  [[nodiscard]] const std::vector<std::vector<NodeId>>& domains(NetworkLevel level) const {
    return domains_.at(static_cast<std::size_t>(level));
  }
  /// The node's place in `domains`.
  [[nodiscard]] std::size_t domain_of(NodeId node, NetworkLevel level) const {
    return domains_of_nodes_[node].at(static_cast<std::size_t>(level));
  }

  /// `size` is in the ledger's units, and its GPUs are whole or less than one.
  ShapeId intern(const Resources& size, PartitionId partition, const std::vector<std::string>& gpu_models = {},
                 std::vector<HostId> only_hosts = {}, std::vector<RackId> only_racks = {});
  [[nodiscard]] const Shape& shape(ShapeId id) const { return shapes_[id].shape; }
  /// Adds to the mix of shapes that a placement may plan for.
  void expect(ShapeId id, std::int64_t count);

  [[nodiscard]] bool fits(ShapeId id, NodeId node) const;
  [[nodiscard]] bool fits_somewhere(ShapeId id) const;
  /// None of these takes the spot.
  std::optional<Spot> choose(ShapeId id);
  std::optional<Spot> choose_among(ShapeId id, std::span<const NodeId> candidates);
  /// Whatever the placement.
  std::optional<Spot> first_fit(ShapeId id);
  [[nodiscard]] std::optional<Spot> first_fit_among(ShapeId id, std::span<const NodeId> candidates) const;

  /// Returns the spot with its device numbered, which is what `release` needs.
  Spot take(ShapeId id, Spot spot);
  void release(ShapeId id, Spot spot);
  /// Keeps this much of the node, free now or later, from every shape. In the ledger's units.
  void hold(NodeId node, Resources amount);

 private:
  static constexpr std::size_t kNetworkLevels = 3;

  struct Entry {
    Shape shape;
    std::int64_t asks = 0;
    mutable NodeSet fitting;
    mutable ChangeLog::Stamp fitting_seen = 0;
    NodeRanking ranking;
    ChangeLog::Stamp ranking_seen = 0;
  };
  struct ShapeOrder {
    bool operator()(const Shape* left, const Shape* right) const;
  };

  GpuModelId intern_model(const std::string& name);
  const Placement& placement();
  void forget_rankings();
  NodeId highest_scoring(ShapeId id);
  Spot spot_on(NodeId node, const Shape& shape);

  PlacementFactory factory_;
  std::unique_ptr<Placement> placement_;  ///< Null when it is out of date.
  std::int64_t gpu_unit_;                 ///< Thousandths in one of the ledger's counts.
  std::mt19937_64 random_;
  std::vector<NodeRoom> nodes_;
  std::map<NodeId, Resources> held_;
  std::vector<std::vector<NodeId>> by_host_;
  std::array<std::vector<std::vector<NodeId>>, kNetworkLevels> domains_;
  std::vector<std::array<std::uint32_t, kNetworkLevels>> domains_of_nodes_;
  std::map<std::string, std::uint32_t> block_ids_;
  ChangeLog changes_;
  std::deque<Entry> shapes_;
  std::map<const Shape*, ShapeId, ShapeOrder> shape_ids_;
  std::map<std::string, GpuModelId> model_ids_;
  std::vector<ShapeId> ranked_;
  std::int64_t asks_ = 0;
  std::int64_t asks_planned_for_ = 0;
};

}  // namespace fairway
