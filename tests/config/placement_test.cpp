#include <doctest/doctest.h>

#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

const std::string kQueues = R"(
  root.queues=default,eng,teams
  root.default.capacity=1w
  root.eng.capacity=1w
  root.teams.capacity=1w
  root.teams.auto-queue-creation-v2.enabled=true
)";

TestTree with_json_rules(const std::string& rules) {
  return TestTree{kQueues + "mapping-rule-format=json\nmapping-rule-json={\"rules\": [" + rules + "]}"};
}

TEST_CASE("a mapping moves an app that names a queue only with the override") {
  TestTree test{kQueues + "queue-mappings=g:dev:eng, u:%user:teams.%user"};
  test.groups["ann"] = {"staff", "dev"};
  CHECK(test.destination("ann") == "root.eng");
  CHECK(test.destination("bob.b") == "root.teams.bob_dot_b");
  CHECK(test.destination("cy", "eng") == "root.eng");
  REQUIRE(test.refresh("queue-mappings-override.enable=true").empty());
  CHECK(test.destination("cy", "eng") == "root.teams.cy");
}

TEST_CASE("the secondary group is the first that has a queue") {
  TestTree test{kQueues + "queue-mappings=u:%user:%secondary_group"};
  test.groups["ann"] = {"default", "staff", "eng"};
  CHECK(test.destination("ann") == "root.eng");
  CHECK(test.destination("eng") == "root.default");
}

TEST_CASE("apps are mapped by their names") {
  TestTree test{kQueues + "yarn.scheduler.queue-placement-rules.app-name=nightly:eng"};
  CHECK(test.destination("ann", "default", "nightly") == "root.eng");
  CHECK(test.destination("ann", "default", "daily") == "root.default");
}

TEST_CASE("a JSON rule that finds no queue falls back as it says") {
  const std::string set_default = R"({"type": "user", "matches": "*", "policy": "setDefaultQueue", "value": "eng"},)";
  const std::string rule =
      R"({"type": "user", "matches": "*", "policy": "user", "parentQueue": "teams", "create": false)";
  CHECK(with_json_rules(set_default + rule + "}").destination("ann") == "root.default");
  CHECK(with_json_rules(set_default + rule + R"(, "fallbackResult": "placeDefault"})").destination("ann") ==
        "root.eng");
  CHECK(with_json_rules(rule + R"(, "fallbackResult": "reject"})").destination("ann") == "mapping");
}

TEST_CASE("an ACL of any ancestor admits a user") {
  TestTree test{kQueues + R"(
    yarn.acl.enable=true
    root.acl_submit_applications=ops
    root.acl_administer_queue=admin
    root.eng.acl_submit_applications=ann dev)"};
  test.groups["bob"] = {"dev"};
  for (const char* user : {"ann", "bob", "ops", "admin"}) CHECK(test.destination(user, "eng") == "root.eng");
  CHECK(test.destination("cy", "eng") == "acl");
}

TEST_CASE("a priority is capped by the cluster, then checked against the queue's ACL") {
  TestTree test{kQueues + R"(
    yarn.acl.enable=true
    yarn.cluster.max-application-priority=5
    root.eng.acl_application_max_priority=[user=ann max_priority=9 default_priority=2][user=* max_priority=1 default_priority=1])"};
  CHECK(test.place({.queue = "eng", .user = "ann", .priority = 8}).priority == 5);
  CHECK(test.place({.queue = "eng", .user = "ann"}).priority == 1);  // The lowest grant that she holds.
  CHECK(test.place({.queue = "eng", .user = "bob", .priority = 2}).refusal.has_value());
}

TEST_CASE("a refusal names the limit or the likely queue") {
  TestTree test{kQueues};
  const auto detail = [&](const Submission& submission) {
    return test.place(submission).refusal.value_or(Reason{}).detail;
  };
  CHECK(mentions(detail({.master = Request{.size = Resources::of(16'384, 1)}}), "yarn-site.xml"));
  CHECK(mentions(detail({.master = Request{.size = Resources::of(1024, 1), .label = "ssd"}}), "no node has it"));
  CHECK(mentions(detail({.queue = "defualt"}), "did you mean default?"));
  CHECK(mentions(detail({.queue = "teams"}), "not a leaf"));
}

}  // namespace
}  // namespace fairway::testing
