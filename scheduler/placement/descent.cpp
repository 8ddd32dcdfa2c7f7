#include "scheduler/placement/descent.h"

#include <limits>

namespace fairway {

Descent::Choice Descent::best(const NodeRoom& node, const Shape& shape) const {
  const double before = cost(node);
  Choice choice{std::numeric_limits<int>::min(), kIdleDevice};
  const auto consider = [&](int device) {
    trial_ = node;
    trial_.take(shape, device);
    const int score = score_of(before - cost(trial_));
    if (score > choice.score) choice = {score, device};
  };
  for (const SharedDevice& device : node.shared) {
    if (shape.shares_gpu() && device.free >= shape.size.gpus()) consider(device.number);
  }
  if (!shape.shares_gpu() || node.idle_devices > 0) consider(kIdleDevice);
  return choice;
}

}  // namespace fairway
