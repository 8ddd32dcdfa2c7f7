// What the records imply beyond what they state.

#include <fmt/format.h>

#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

constexpr const char* kOneNode =
    R"({"nodes":{"node":[{"id":"w:1","nodeHostName":"w","usedMemoryMB":0,"availMemoryMB":16384,"usedVirtualCores":0,"availableVirtualCores":16,"usedGPUs":1,"availableGPUs":3,"nodeLabels":["CORE"]}]}})";
constexpr const char* kOneQueue =
    "yarn.scheduler.capacity.root.queues=etl\nyarn.scheduler.capacity.root.etl.capacity=100\n";

std::string apps_reply(const std::string& more = "") {
  return R"({"apps":{"app":[{"id":"a1","user":"ann","queue":"etl","state":"FINISHED","startedTime":1700000000000,"launchTime":1700000001000,
"finishedTime":1700000301000,"memorySeconds":1228800,"vcoreSeconds":900})" +
         more + "]}}";
}

TEST_CASE("an app that waits is imported as waiting, and one that is hidden or unreadable is named") {
  const Conversion result{{apps_reply(R"(,{"id":"a2","state":"ACCEPTED","startedTime":1700000009000,"memorySeconds":0},
{"id":"a3","startedTime":0},{"id":"a4","startedTime":"soon"})")}};
  CHECK(result.scenario().workload->size() == 2);
  CHECK(result.app(1).submit == 9000);
  result.check_said("may not view");
  result.check_said("in0:3");
}

TEST_CASE("what ran can run: users get their groups, and a label that all nodes have is shared") {
  const std::string acls =
      "yarn.acl.enable=true\nyarn.admin.acl=yarn\nyarn.scheduler.capacity.root.acl_submit_applications= \n"
      "yarn.scheduler.capacity.root.acl_administer_queue= \nyarn.scheduler.capacity.root.etl.acl_submit_applications=x "
      "eng\n";
  const std::string labels =
      "yarn.scheduler.capacity.root.accessible-node-labels.CORE.capacity=100\n"
      "yarn.scheduler.capacity.root.etl.accessible-node-labels.CORE.capacity=100\n";
  std::string apps = apps_reply();
  apps.insert(apps.find(R"("user")"), R"("amNodeLabelExpression":"CORE",)");
  const Conversion result{{apps, kOneNode, kOneQueue + acls + labels}};
  CHECK(result.scenario().shared_labels == Words{"CORE"});
  CHECK(result.scenario().nodes.at(0).size.gpus() == 4);
  CHECK(invoke_fairway({"run", result.path()}).printed("1 finished"));
  const Conversion generated{{kOneQueue + acls}, {"--span", "1h"}, "generate"};
  CHECK(generated.app().submission.user == "x");
}

TEST_CASE("a replay that is far off says so, and later answers repeat it") {
  const std::string tight = std::string{kOneQueue} + "yarn.scheduler.capacity.root.etl.user-limit-factor=0.15\n";
  std::string node = kOneNode;
  node.erase(node.find(R"(,"nodeLabels")"), std::string_view{R"(,"nodeLabels":["CORE"])"}.size());
  // Ten times the work, which the node cannot do in the recorded time.
  std::string apps = apps_reply();
  apps.insert(apps.find("1228800") + 1, "2");
  apps.insert(apps.find(":900") + 2, "0");
  const Conversion result{{apps, node, tight + "yarn.scheduler.capacity.root.etl.maximum-capacity=100\n"}};
  result.check_said("in root.etl it is");
  result.check_said("It would help to add the ResourceManager's log");
  CHECK(invoke_fairway({"why", result.path(), "a1", "--no-fixes"}).printed("Replayed under the recorded config"));
  CHECK(invoke_fairway({"diff", result.path(), "--set", "etl.user-limit-factor=1"})
            .printed("Replayed under the recorded config"));
}

TEST_CASE("a tree that only the flexible mode allows is imported in it") {
  const auto queue = [](const char* name) {
    return fmt::format(R"({{"queueName":"{}","capacity":30,"maxCapacity":100}})", name);
  };
  const Conversion result{
      {fmt::format(R"({{"scheduler":{{"schedulerInfo":{{"queueName":"root","queues":{{"queue":[{},{}]}}}}}}}})",
                   queue("a"), queue("b"))}};
  result.check_wrote("legacy-queue-mode.enabled: false");
}

TEST_CASE("a file for another command or another scheduler is told for what it is") {
  Sandbox box;
  CHECK(invoke_fairway({"run", box.write("apps.json", apps_reply())}).complained("fairway import"));
  const std::string fair = box.write("fair-scheduler.xml", "<allocations><queue name='a'/></allocations>");
  for (const char* command : {"import", "check", "run"}) CHECK(invoke_fairway({command, fair}).complained("fs2cs"));
}

TEST_CASE("the parts of a preempted SWF job are one job, and fractional submit times stay") {
  const Conversion result{
      {"; Version: 2.2\n; Preemption: Yes\n1 0.0 0 1 1 -1 -1 1 -1 -1 1 1 1 -1 1 -1 -1 -1\n"
       "2 4.25 0 600 4 -1 -1 4 -1 -1 2 1 1 -1 1 -1 -1 -1\n2 4.25 900 400 4 -1 -1 4 -1 -1 3 1 1 -1 1 -1 -1 -1\n"}};
  CHECK(result.app(1).submit == 4250);
  CHECK(result.app(1).stages.at(0).duration == 1'000'000);
}

}  // namespace
}  // namespace fairway::testing
