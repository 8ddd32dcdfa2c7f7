#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

Run run_stages(const std::string& stages) {
  return run_checked(R"(
until: 30
cluster: {nodes: [{memory: 16Gi, vcores: 8, gpus: 4, resources: {fpga: 3}}]}
apps: [{name: job, am: none, stages: [)" +
                     stages + "]}]");
}

TEST_CASE("the dominant calculator stops at whichever type runs out") {
  CHECK(run_stages("{count: 20, memory: 8Gi, duration: forever}").running_at(30'000) == 2);
  CHECK(run_stages("{count: 20, duration: forever}").running_at(30'000) == 8);
  CHECK(run_stages("{count: 20, gpus: 1, duration: forever}").running_at(30'000) == 4);
  CHECK(run_stages("{count: 20, resources: {fpga: 1}, duration: forever}").running_at(30'000) == 3);
}

TEST_CASE("the memory calculator counts nothing else") {
  const Run run = run_checked(R"(
cluster: {nodes: [{memory: 16Gi, vcores: 8}]}
scheduler: {calculator: memory}
apps: [{name: job, am: none, stages: [{count: 20, vcores: 4, duration: forever}]}]
)");
  CHECK(run.running_at(30'000) == 16);
}

TEST_CASE("an ask is rounded up to a multiple of the minimum allocation") {
  CHECK(run_stages("{memory: 1025, duration: 1}").containers.at(0).size.memory_mib() == 2048);
}

TEST_CASE("a queue that has used up its GPUs still gets containers that need none") {
  const Run run = run_checked(R"(
until: 1m
cluster: {nodes: [{name: n1, memory: 10Gi, vcores: 4, gpus: 4}, {name: n2, memory: 10Gi, vcores: 4}]}
scheduler: {queues: {a: {capacity: 50, user-limit-factor: 2}, b: {capacity: 50}}}
apps:
  - name: trainer
    queue: a
    stages:
      - {name: train, gpus: 4, duration: forever}
      - {name: monitor, priority: 2, nodes: [n1], relax: false, duration: forever}
)");
  CHECK(run.nodes() == Names{"n1", "n1"});
  CHECK(run.starts("trainer", "train") < run.starts("trainer", "monitor"));
}

}  // namespace
}  // namespace fairway::testing
