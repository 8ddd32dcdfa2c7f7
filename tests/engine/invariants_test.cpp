// The checker is only worth something if each of its rules can fail, so a scheduler played by hand breaks each one.

#include "tests/support/invariants.h"

#include <doctest/doctest.h>

#include <ostream>
#include <set>
#include <stdexcept>

#include "sim/scenario/reading/scenario_reader.h"

namespace fairway::testing {
namespace {

constexpr StageIndex kMap = 0;
constexpr StageIndex kReduce = 1;
constexpr StageIndex kLabelled = 2;
constexpr StageIndex kStrict = 3;

class HandScheduler : public RunView, private LedgerListener {
 public:
  HandScheduler() {
    for (const NodeSpec& node : scenario_.nodes) books.add_node({.total = node.size, .name = node.name});
    checker.run_started(*this);
    books.advance_clock(1000);
    books.open_app({.submission = &spec_.submission, .asks = std::vector<Ask>(5, {.count = 9}), .unmet = 45});
    checker.app_submitted(*this, 0);
  }

  ContainerId start(StageIndex stage, Resources size = Resources::of(1024, 1), NodeId node = 0) {
    return books.start_container(0, stage, node, size);
  }
  void finish_at(Millis time, ContainerId container) {
    books.advance_clock(time);
    books.end_container(container, ContainerOutcome::kFinished);
  }
  void resubmit_as_gang(int size) {
    spec_.submission.gang_size = size;
    checker.app_submitted(*this, 0);
  }
  /// The rules broken so far, in the order of the alphabet.
  [[nodiscard]] std::string broken() const {
    std::set<std::string> rules;
    for (const std::string& text : checker.violations()) {
      const std::size_t from = text.find(": ") + 2;
      rules.insert(text.substr(from, text.find(": ", from) - from));
    }
    std::string joined;
    for (const std::string& rule : rules) joined += (joined.empty() ? "" : ", ") + rule;
    return joined;
  }

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] const Ledger& ledger() const override { return books; }
  [[nodiscard]] const Policy& policy() const override { throw std::logic_error{"the checker asks no policy"}; }
  [[nodiscard]] const AppSpec& spec(AppId /*app*/) const override { return spec_; }
  [[nodiscard]] std::vector<AppId> live_apps() const override { return {0}; }

  InvariantChecker checker;
  Ledger books{{}, {Partition{}}, *this};
  bool tells_of_starts = true;

 private:
  Millis container_started(ContainerId id) override {
    if (tells_of_starts) checker.container_started(*this, id);
    return kForever;
  }
  void container_ended(ContainerId id) override { checker.container_ended(*this, id); }
  void queues_changed(std::span<const QueueId> /*ids*/) override {}

  Scenario scenario_ = read_scenario_text(R"(
cluster: {nodes: [{name: n, count: 2, memory: 8Gi, vcores: 8}, {name: other, memory: 8Gi, label: x}]}
apps:
  - name: job
    submit: 1s
    stages:
      - {name: map, duration: 10}
      - {name: reduce, duration: 10, after: [map]}
      - {name: labelled, duration: 10, label: x}
      - {name: strict, duration: 10, nodes: [n-1], relax: false}
)");
  AppSpec spec_ = scenario_.workload->app(0);
};

TEST_CASE_FIXTURE(HandScheduler, "a lawful run breaks no rule") {
  start(kMasterStage);
  finish_at(11'000, start(kMap));
  start(kReduce, Resources::of(7168, 7));
  start(kStrict, Resources::of(1024, 1), 1);
  checker.run_ended(*this);
  CHECK(checker.report() == "");
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches a gang that starts in part") {
  resubmit_as_gang(2);
  start(kMasterStage);
  start(kMap);
  checker.settled(*this);
  CHECK(broken() == "part of a gang");
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches a wrong start") {
  start(kMasterStage);
  SUBCASE("memory") {
    start(kMap, Resources::of(7169, 1));
    checker.settled(*this);
    CHECK(broken() == "node overfilled");
  }
  SUBCASE("vcores") {
    start(kMap, Resources::of(1024, 8));
    checker.settled(*this);
    CHECK(broken() == "node overfilled");
  }
  SUBCASE("size") {
    start(kMap, Resources::of(1023, 1));
    CHECK(broken() == "smaller than its ask");
  }
  SUBCASE("order") {
    start(kReduce);
    CHECK(broken() == "stage before its turn");
  }
  SUBCASE("label") {
    start(kLabelled);
    CHECK(broken() == "outside its label");
  }
  SUBCASE("place") {
    start(kStrict);
    CHECK(broken() == "outside its strict places");
  }
  SUBCASE("master") {
    start(kMasterStage);
    CHECK(broken() == "second master");
  }
  SUBCASE("count") {
    start(kMap);
    start(kMap);
    CHECK(broken() == "more tasks than asked for");
  }
  SUBCASE("phase") {
    books.advance_clock(1500);
    start(kMap);
    CHECK(broken() == "started between heartbeats");
  }
  SUBCASE("clock") {
    books.advance_clock(0);
    start(kMap);
    CHECK(broken() == "time goes back");
  }
  SUBCASE("node") {
    books.remove_node(0);
    start(kMap);
    CHECK(broken() == "container on a lost node");
  }
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches a wrong end") {
  start(kMasterStage);
  const ContainerId task = start(kMap);
  SUBCASE("early") {
    finish_at(10'999, task);
    CHECK(broken() == "finished early");
  }
  SUBCASE("late") {
    finish_at(12'000, task);
    CHECK(broken() == "held past its time");
  }
  SUBCASE("never") {
    books.advance_clock(12'000);
    checker.run_ended(*this);
    CHECK(broken() == "held past its time");
  }
  SUBCASE("app") {
    checker.app_ended(*this, 0);
    CHECK(broken() == "container outlives its app");
  }
  SUBCASE("node") {
    books.remove_node(0);
    checker.settled(*this);
    CHECK(broken() == "container on a lost node");
  }
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches a task without a master") {
  start(kMap);
  CHECK(broken() == "task without a master");
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches an app that finishes without its work") {
  books.edit_app(0).outcome = AppOutcome::kFinished;
  checker.app_ended(*this, 0);
  CHECK(broken() == "finished with work left");
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches an early submission") {
  InvariantChecker newcomer;
  books.advance_clock(999);
  newcomer.app_submitted(*this, 0);
  CHECK(newcomer.report() == "999 ms: submitted early: job\n");
}

TEST_CASE_FIXTURE(HandScheduler, "the checker catches a ledger that holds what nobody was told of") {
  start(kMasterStage);
  tells_of_starts = false;
  start(kMap);
  checker.settled(*this);
  CHECK(broken() == "ledger differs from the recount");
}

}  // namespace
}  // namespace fairway::testing
