#pragma once

#include "scheduler/placement/placement.h"

namespace fairway {

/// A placement that gives every state of a node a cost, and takes the node and device where the cost falls most.
class Descent : public Placement {
 public:
  [[nodiscard]] int score(const NodeRoom& node, const Shape& shape) const final { return best(node, shape).score; }
  [[nodiscard]] int device(const NodeRoom& node, const Shape& shape) const final { return best(node, shape).device; }

 private:
  struct Choice {
    int score;
    int device;
  };

  [[nodiscard]] virtual double cost(const NodeRoom& node) const = 0;
  /// Rounds a fall in cost. Ties go to the device that was shared first, and to an idle one last.
  [[nodiscard]] virtual int score_of(double fall) const = 0;
  [[nodiscard]] Choice best(const NodeRoom& node, const Shape& shape) const;

  mutable NodeRoom trial_;  ///< Kept for its buffers.
};

}  // namespace fairway
