#pragma once

#include <string>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway::testing {

/// One node of 8 GiB and 8 vcores that calls on each whole second and takes all that fits. Any queue may fill it.
inline Evaluation evaluate_on_small_cluster(const std::string& rest, MetricsOptions options = {}) {
  return evaluate(read_scenario_text(R"(
cluster:
  nodes: [{name: n, memory: 8Gi, vcores: 8}]
scheduler:
  queues:
    etl: {capacity: 50, user-limit-factor: 9}
    ml:
      capacity: 50
      queues:
        train: {capacity: 50, user-limit-factor: 9}
        serve: {capacity: 50, user-limit-factor: 9}
  properties:
    yarn.scheduler.capacity.maximum-am-resource-percent: 1
    yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 99
)" + rest),
                  {}, options);
}

/// "first" holds all the memory and a quarter of the vcores for 10 s. "second" waits from 4 s, and then holds a quarter
/// of the memory and half the vcores until 40 s.
inline constexpr const char* kTwoApps = R"(
apps:
  - {name: first, queue: etl, user: ana, am: none, stages: [{count: 2, memory: 4Gi, duration: 10s}]}
  - {name: second, queue: train, user: ben, submit: 4s, deadline: 30s, am: none,
     stages: [{memory: 2Gi, vcores: 4, duration: 30s}]}
)";

}  // namespace fairway::testing
