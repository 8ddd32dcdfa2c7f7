#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

#include "sim/scenario/scenario.h"

namespace fairway {

/// One thing that the engine itself does. Within a millisecond, all of them come before the policy's own steps.
struct Step {
  enum class Kind { kEvent, kLifetimeOver, kSubmission };

  Millis time = 0;
  Kind kind = Kind::kEvent;
  std::uint32_t index = 0;  ///< Of the event or the app, in the file.

  friend auto operator<=>(const Step&, const Step&) = default;
};

/// The engine's steps in the order of the time model. It holds one submission at a time.
class Agenda {
 public:
  explicit Agenda(const Scenario& scenario);

  [[nodiscard]] Millis next_time() const { return steps_.empty() ? kForever : steps_.top().time; }
  Step take_next();
  void add(const Step& step) { steps_.push(step); }

 private:
  void add_next_submission();

  const Workload& workload_;
  std::vector<std::uint32_t> by_submit_time_;  ///< Empty when the file is already in that order.
  std::uint32_t submissions_added_ = 0;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps_;
};

}  // namespace fairway
