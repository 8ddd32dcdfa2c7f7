#include "tests/app/fixture.h"

#include <fmt/format.h>

namespace fairway::testing {

std::string one_node(int slots, std::string_view rest) {
  return fmt::format(R"(
cluster: {{nodes: [{{name: n, memory: {0}Gi, vcores: {0}}}]}}
scheduler:
  properties:
    yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100
    yarn.scheduler.capacity.maximum-am-resource-percent: 1
{1})",
                     slots, rest);
}

std::string gpu_nodes(int nodes, std::string_view rest) {
  return fmt::format(R"(
cluster: {{nodes: [{{name: g, count: {}, memory: 256Gi, vcores: 64, gpus: 8}}]}}
scheduler:
  queues: {{a: {{capacity: 50, user-limit-factor: 2}}, b: {{capacity: 50, user-limit-factor: 2}}}}
{})",
                     nodes, rest);
}

Evaluation evaluate_yaml(std::string_view yaml) {
  return evaluate(read_scenario_text(yaml), {}, {.explain_setbacks = true});
}

}  // namespace fairway::testing
