#include <doctest/doctest.h>

#include "tests/hdrf/fixture.h"

namespace fairway::testing {
namespace {

/// "cause: detail" for the last app of the file, a minute into the run.
std::string why(const std::string& nodes, const std::string& scheduler, const std::string& apps) {
  struct Asker : Observer {
    void run_ended(const RunView& run) override {
      const auto reason = run.policy().explain(run.live_apps().back());
      if (reason) answer = std::string{name_of(reason->cause)} + ": " + reason->detail;
    }
    std::string answer;
  } asker;
  run_yaml(hdrf_yaml(nodes, scheduler, apps, "until: 1m"), {.observers = {&asker}});
  return asker.answer;
}

constexpr const char* kTwoNodes = "{name: n, count: 2, memory: 4Gi, vcores: 4}";

TEST_CASE("each wait has its cause, with the numbers") {
  CHECK(why(kTenSlots, "", job("x", "", kManyLong)) ==
        "cluster-full: it needs 1 GiB, 1 vcore, and 0 MiB, 0 vcores are free of 10 GiB, 10 vcores");
  CHECK(why(kTenSlots, "queues: {a: {weight: 1, maximum-capacity: 30}}", job("x", "queue: a", kManyLong)) ==
        "queue-maximum: root.a holds 3 GiB of its maximum of 3 GiB, and the app needs 1 GiB more");
  CHECK(why(kTenSlots, kEqualQueues, job("x", "queue: a", kManyLong) + job("y", "queue: b, submit: 1", kManyLong)) ==
        "borrowed: root.b holds 0 MiB of its guaranteed 5 GiB, while root.a is 5 GiB above its own");
  CHECK(why(kTwoNodes, "placement: spread",
            job("x", "", "count: 2, duration: 1h") + job("y", "submit: 1", "memory: 4Gi, duration: 1h"))
            .starts_with("fragmentation: 6 GiB"));
  CHECK(why(kTwoNodes, "", job("x", "", "count: 5, nodes: [n-0], relax: false, duration: 1h")).starts_with("locality"));
  CHECK(why("{memory: 1Gi, vcores: 1}, {name: g, memory: 1Gi, vcores: 1, label: g}", "", job("x", "", kManyLong))
            .starts_with("label"));
  CHECK(why(kTenSlots, "",
            "{name: x, stages: [{memory: 9Gi, duration: 1h}]}, {name: y, stages: [{memory: 9Gi, duration: 1h}]}")
            .starts_with("am-limit"));
}

TEST_CASE("a gang's wait, and the waits that it causes, are told apart") {
  const std::string apps = job("x", "", "duration: 1h") + job("g", "gang: true, submit: 1", "count: 10, duration: 1h");
  CHECK(why(kTenSlots, "", apps).starts_with("gang: its gang needs 10 GiB"));
  CHECK(why(kTenSlots, "", apps + job("y", "submit: 2", "duration: 2h")).starts_with("reservation"));
}

TEST_CASE("an app with all that it asked for has no cause") {
  CHECK(why(kTenSlots, "", job("x", "", "duration: 1h")).empty());
}

}  // namespace
}  // namespace fairway::testing
