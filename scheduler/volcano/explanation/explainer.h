#pragma once

#include <string>

#include "scheduler/cluster/explainable.h"
#include "scheduler/volcano/state/state.h"

namespace fairway::volcano {

/// Says in Volcano's words what the last session found in a job's way.
class Explainer {
 public:
  explicit Explainer(const State& state) : state_{state} {}

  [[nodiscard]] Reason explain(const Job& job, bool with_words) const;
  void describe_contender(const Job& job, Contender& contender) const;
  /// What keeps the job from evicting the pods of that leaf.
  [[nodiscard]] std::string explain_evictions(const Job& job, QueueId holder) const;

 private:
  [[nodiscard]] Reason of_admission(const Job& job) const;
  [[nodiscard]] Reason of_quota(const Job& job) const;
  [[nodiscard]] Reason of_nodes(const Job& job) const;
  [[nodiscard]] std::string amount(const Hold& hold, double count) const;

  const State& state_;
};

}  // namespace fairway::volcano
