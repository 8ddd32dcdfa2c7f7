#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

/// Ten nodes that heartbeat 100 ms apart: far-0 to far-4, near-0 to near-3, and `wanted` on their rack.
Run run_delayed(const std::string& properties, const std::string& stage) {
  return run_checked(R"(
until: 20
cluster:
  nodes:
    - {name: far, count: 5, memory: 8Gi, vcores: 8, rack: far}
    - {name: near, count: 4, memory: 8Gi, vcores: 8, rack: near}
    - {name: wanted, memory: 8Gi, vcores: 8, rack: near}
scheduler: {properties: {)" +
                     properties + "}}\napps: [{name: job, am: none, stages: [{duration: forever, " + stage + "}]}]");
}

std::string delays(int node, int rack) {
  return "yarn.scheduler.capacity.node-locality-delay: " + std::to_string(node) +
         ", yarn.scheduler.capacity.rack-locality-additional-delay: " + std::to_string(rack);
}

TEST_CASE("an ask passes other nodes by while it waits for its own") {
  CHECK(run_delayed(delays(40, 40), "nodes: [wanted]").nodes() == Names{"wanted"});
}

TEST_CASE("it takes the rack once it has missed more nodes than the node delay") {
  CHECK(run_delayed(delays(6, 40), "nodes: [wanted]").nodes() == Names{"near-1"});
  CHECK(run_delayed(delays(7, 40), "nodes: [wanted]").nodes() == Names{"near-2"});
}

TEST_CASE("it goes anywhere once it has missed more than both delays") {
  CHECK(run_delayed(delays(1, 2), "nodes: [wanted]").nodes() == Names{"far-3"});
}

TEST_CASE("by default a small ask for a rack takes the first node anywhere") {
  CHECK(run_delayed("", "racks: [near]").nodes() == Names{"far-0"});
}

TEST_CASE("a strict ask waits for its node however long it takes") {
  const Run run = run_delayed(delays(0, 0), "count: 3, memory: 4Gi, nodes: [wanted], relax: false");
  CHECK(run.nodes() == Names{"wanted", "wanted"});
}

}  // namespace
}  // namespace fairway::testing
