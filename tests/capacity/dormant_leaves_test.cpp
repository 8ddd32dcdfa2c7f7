#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "scheduler/base/draws.h"
#include "sim/analysis/causes/diagnosis.h"
#include "sim/report/why/why_report.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/random_scenario.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

/// A queue for each of some thirty users, who come, go and return while the cluster and the config change.
class QueuePerUser {
 public:
  explicit QueuePerUser(std::uint64_t seed) : draws_{seed}, is_managed_{seed % 3 == 0} {
    const char* release = is_managed_ && sometimes() ? "3.2" : sometimes() ? "3.4" : "3.5";
    yaml = fmt::format(
        "until: 400\ncluster:\n  nodes: [{{name: n, count: {}, memory: 16Gi, vcores: 12}}]\n"
        "scheduler:\n  release: '{}'\n  scheduling: {}\n  properties:\n",
        2 + draws_.below(9), release, draws_.below(8) == 0 ? "async" : "heartbeat");
    add_queues();
    add_monitors();
    add_apps();
    add_events();
  }

  std::string yaml;

 private:
  bool sometimes() { return draws_.below(3) == 0; }
  template <class Value>
  void set(const std::string& key, const Value& value) {
    yaml += fmt::format("    yarn.scheduler.capacity.{}: '{}'\n", key, value);
  }

  void add_queues() {
    set("root.queues", "fixed,users");
    set("root.fixed.capacity", 30);
    set("root.users.capacity", 70);
    if (sometimes()) set("root.users.maximum-capacity", 80);
    if (sometimes()) set("root.users.max-parallel-apps", 3 + draws_.below(20));
    if (sometimes()) set("lazy-preemption-enabled", true);
    if (sometimes()) set("resource-calculator", "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator");
    set("queue-mappings", "u:u0:fixed,u:%user:users.%user");
    const std::string pattern = is_managed_ ? "leaf-queue-template" : "auto-queue-creation-v2.template";
    set(is_managed_ ? "root.users.auto-create-child-queue.enabled" : "root.users.auto-queue-creation-v2.enabled", true);
    weight_key_ = fmt::format("root.users.{}.capacity", pattern);
    set(weight_key_, share());
    set(fmt::format("root.users.{}.user-limit-factor", pattern), 1 + draws_.below(8));
    set(fmt::format("root.users.{}.maximum-am-resource-percent", pattern), sometimes() ? 0.1 : 0.5);
    if (is_managed_ || !sometimes()) return;
    set("root.users.queues", "u1,u2");
    set("root.users.u1.capacity", "2.7w");
    set("root.users.u2.capacity", "0.3w");
    set("root.users.u2.priority", 1);
    if (sometimes()) set("root.users.ordering-policy", "priority-utilization");
  }

  std::string share() {
    const std::int64_t amount = 3 + draws_.below(15);
    return is_managed_ ? std::to_string(amount) : fmt::format("{}w", static_cast<double>(amount) / 10);
  }

  void add_monitors() {
    constexpr std::string_view kPackage = "org.apache.hadoop.yarn.server.resourcemanager.";
    std::vector<std::string> monitors;
    if (sometimes())
      monitors.push_back(fmt::format("{}monitor.capacity.ProportionalCapacityPreemptionPolicy", kPackage));
    if (sometimes()) {
      monitors.push_back(
          fmt::format("{}scheduler.capacity.{}", kPackage,
                      is_managed_ ? "QueueManagementDynamicEditPolicy" : "AutoCreatedQueueDeletionPolicy"));
    }
    if (monitors.empty()) return;
    set("auto-queue-creation-v2.queue-expiration-time", 20);
    if (sometimes()) set("ordering-policy.priority-utilization.underutilized-preemption.enabled", true);
    yaml += fmt::format(
        "    yarn.resourcemanager.scheduler.monitor.enable: true\n"
        "    yarn.resourcemanager.scheduler.monitor.policies: {}\n",
        fmt::join(monitors, ","));
  }

  void add_apps() {
    yaml += "apps:\n";
    // Whole multiples of a step, so that some attempts start together, and some queues are created together.
    const std::int64_t step = sometimes() ? 50 : 5;
    const std::int64_t longest = sometimes() ? 200 : 25;
    const std::int64_t gang = sometimes() ? draws_.below(60) : -1;
    for (int app = 0; app < 60; ++app) {
      yaml += fmt::format(
          "  - {{name: a{}, user: u{}, submit: {}, {}stages: [{{count: {}, memory: {}Gi, duration: {}}}]}}\n", app,
          draws_.below(30), step * draws_.below(300 / step), app == gang ? "gang: true, " : "", 1 + draws_.below(12),
          1 + draws_.below(4), 2 + draws_.below(longest));
    }
  }

  void add_events() {
    yaml += fmt::format("events:\n  - {{at: {}, kill-app: a1}}\n", draws_.below(300));
    if (sometimes()) yaml += fmt::format("  - {{at: {}, remove-node: n-0}}\n", draws_.below(300));
    if (sometimes()) {
      yaml += fmt::format("  - {{at: {}, set: {{yarn.scheduler.capacity.{}: '{}'}}}}\n", draws_.below(300), weight_key_,
                          share());
    }
  }

  Draws draws_;
  bool is_managed_;
  std::string weight_key_;
};

class ShareLog final : public Observer {
 public:
  explicit ShareLog(SharesRead shares) : shares_{shares} {}

  std::string of_submitted;  ///< The app's queue, at each submission.
  std::string of_busy;       ///< The queues of all live apps, whenever a container starts.
  std::string of_all;        ///< Every queue, then.
  std::string at_end;

  [[nodiscard]] SharesRead shares_read() const override { return shares_; }
  void app_submitted(const RunView& run, AppId app) override { of_submitted += describe_queue_of(run, app); }
  void container_started(const RunView& run, ContainerId /*container*/) override {
    for (const AppId app : run.live_apps()) of_busy += describe_queue_of(run, app);
    of_all += describe_all(run);
  }
  void run_ended(const RunView& run) override { at_end = describe_all(run); }

 private:
  static std::string describe(const QueueSummary& queue) {
    const QueueSummary::Share& share = queue.shares.front();
    return fmt::format("{} {} {} {} {} {}\n", queue.path, queue.live, queue.max_apps, share.guaranteed.memory_mib(),
                       share.maximum.memory_mib(), share.master_limit.memory_mib());
  }
  static std::string describe_queue_of(const RunView& run, AppId app) {
    const QueueId queue = run.ledger().app(app).queue;
    return queue == kNoId ? "" : describe(run.ledger().queues()[queue]);
  }
  static std::string describe_all(const RunView& run) {
    std::string text;
    for (const QueueSummary& queue : run.ledger().queues()) text += describe(queue);
    return text;
  }

  SharesRead shares_;
};

TEST_CASE("leaves that are sized only when they wake decide and end as those that are sized at every change") {
  int runs_with_stale_idle_leaves = 0;
  int runs_with_stale_busy_leaves = 0;
  for (std::uint64_t seed = 0; seed < seed_count(18); ++seed) {
    const std::string yaml = QueuePerUser{seed}.yaml;
    INFO("seed ", seed, "\n", yaml);
    ShareLog eager{SharesRead::kOfAllQueues};
    ShareLog lazy_in_bursts{SharesRead::kOfAllQueues};
    ShareLog lazy_when_idle{SharesRead::kOfBusyQueues};
    ShareLog lazy{SharesRead::kOfAskingQueues};
    const Run expected = run_yaml(yaml, {.every_heartbeat = true, .observers = {&eager}});
    for (ShareLog* log : {&lazy_in_bursts, &lazy_when_idle, &lazy}) {
      const Run got = run_yaml(yaml, {.observers = {log}});
      CHECK(first_difference(expected.containers_csv(), got.containers_csv()) == "");
      CHECK(first_difference(expected.apps_csv(), got.apps_csv()) == "");
      CHECK(first_difference(eager.of_submitted, log->of_submitted) == "");
      CHECK(first_difference(eager.at_end, log->at_end) == "");
    }
    CHECK(first_difference(eager.of_all, lazy_in_bursts.of_all) == "");
    CHECK(first_difference(eager.of_busy, lazy_when_idle.of_busy) == "");
    runs_with_stale_idle_leaves += eager.of_all != lazy_when_idle.of_all ? 1 : 0;
    runs_with_stale_busy_leaves += eager.of_busy != lazy.of_busy ? 1 : 0;
  }
  // Else no leaf would have been dormant.
  CHECK(runs_with_stale_idle_leaves > 0);
  CHECK(runs_with_stale_busy_leaves > 0);
}

TEST_CASE("fairness and the timeline are the same when leaves are dormant") {
  Sandbox box;
  for (std::uint64_t seed = 0; seed < seed_count(4); ++seed) {
    CAPTURE(seed);
    const std::string file = box.write("s.yaml", QueuePerUser{seed}.yaml);
    for (Names words : {Names{"run", file, "--fairness"}, Names{"run", file, "--timeline", "-"}}) {
      const Invocation lazy = invoke_fairway(words);
      words.emplace_back("--every-heartbeat");
      CHECK(lazy.printed("root.users"));
      CHECK(first_difference(invoke_fairway(words).out, lazy.out) == "");
    }
  }
}

TEST_CASE("why finds the same causes and the same shares when idle leaves are dormant") {
  const auto guarantees_of = [](const Diagnosis& diagnosis) {
    std::vector<std::int64_t> guarantees;
    guarantees.reserve(diagnosis.waits.queues.size());
    for (const QueueSummary& queue : diagnosis.waits.queues) {
      guarantees.push_back(queue.whole_share().guaranteed.memory_mib());
    }
    return guarantees;
  };
  for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
    CAPTURE(seed);
    const Scenario scenario = read_scenario_text(QueuePerUser{seed}.yaml);
    const WaitSubject subject = seed % 4 == 3 ? WaitSubject{SubjectKind::kQueue, "root"}
                                              : subject_of_app(scenario, static_cast<std::uint32_t>(seed % 60));
    const Diagnosis eager = diagnose(scenario, subject, {.tries_fixes = false, .every_heartbeat = true});
    const Diagnosis lazy = diagnose(scenario, subject, {.tries_fixes = false});
    CHECK(diagnosis_json(eager, *scenario.workload) == diagnosis_json(lazy, *scenario.workload));
    CHECK(guarantees_of(eager) == guarantees_of(lazy));
  }
}

}  // namespace
}  // namespace fairway::testing
