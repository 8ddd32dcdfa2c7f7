#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "scheduler/placement/node_room.h"

namespace fairway {

struct ShapeCount {
  const Shape* shape = nullptr;
  std::int64_t count = 0;
};

/// What a placement is made from; valid only while it is made. It is made anew when any of this has changed much.
struct PlacementSetup {
  std::span<const NodeRoom> nodes;
  Resources largest_node;           ///< Type by type, and at least 1.
  std::span<const ShapeCount> mix;  ///< How often each shape is asked for.
};

/// Chooses among the nodes that fit. Every `shape` below is known to fit `node`.
class Placement {
 public:
  enum class Rule { kHighestScore, kFirstNode, kUniformDraw };

  virtual ~Placement() = default;
  [[nodiscard]] virtual Rule rule() const { return Rule::kHighestScore; }
  /// Depends on its arguments alone, since it is cached until the node changes. Ties go to the earlier node.
  [[nodiscard]] virtual int score(const NodeRoom& /*node*/, const Shape& /*shape*/) const { return 0; }
  /// For a fractional shape: a shared device's number, or `kIdleDevice`.
  [[nodiscard]] virtual int device(const NodeRoom& node, const Shape& shape) const {
    return node.tightest_device(shape).number;
  }
};

using PlacementFactory = std::unique_ptr<Placement> (*)(const PlacementSetup&);

}  // namespace fairway
