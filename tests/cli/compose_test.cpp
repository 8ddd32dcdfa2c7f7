// Scenarios in parts, and the flags that change a workload.

#include <doctest/doctest.h>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

std::string hadoop_xml(const std::vector<std::pair<std::string, std::string>>& properties) {
  std::string xml = "<configuration>\n";
  for (const auto& [key, value] : properties) {
    xml.append("<property><name>").append(key).append("</name><value>").append(value).append("</value></property>\n");
  }
  return xml + "</configuration>\n";
}

std::string two_queues(const char* a, const char* b) {
  return hadoop_xml({{"yarn.scheduler.capacity.root.queues", "a,b"},
                     {"yarn.scheduler.capacity.root.a.capacity", a},
                     {"yarn.scheduler.capacity.root.b.capacity", b}});
}

struct Parts {
  Parts() {
    box.write("site/capacity-scheduler.xml", two_queues("50", "50"));
    box.write("site/yarn-site.xml", hadoop_xml({{"yarn.scheduler.minimum-allocation-mb", "2048"}}));
    box.write("site/cluster.yaml", R"(
cluster: {nodes: [{count: 4, memory: 16Gi, vcores: 16}]}
scheduler: {config: [capacity-scheduler.xml, yarn-site.xml]}
)");
    box.write("apps.yaml", R"(
apps:
  - {name: early, queue: a, user: ann, am: none, stages: [{count: 2, duration: 1h}]}
  - {name: long, queue: a, user: ann, am: none, submit: 1h, stages: [{count: 2, duration: 3h}]}
  - {name: late, queue: b, user: bob, am: none, submit: 150m, stages: [{count: 2, duration: 1h}]}
)");
  }

  [[nodiscard]] Invocation run(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"run", file});
    return invoke_fairway(flags);
  }

  Sandbox box;
  std::string file = box.write("s.yaml", "include: [site/cluster.yaml, apps.yaml]\nprices: {memory: 0.5}\n");
};

TEST_CASE_FIXTURE(Parts, "each part's paths are relative to that part, and lists are joined") {
  CHECK(run({}).printed("3 finished"));
  const std::string team = box.write("team.yaml", "apps: [{name: new, queue: b, stages: [{duration: 1m}]}]");
  CHECK(run({"--add", team}).printed("4 finished"));
}

TEST_CASE_FIXTURE(Parts, "a part is read once, however often it is included, and a missing one is refused") {
  box.write("apps.yaml", "include: [s.yaml, site/cluster.yaml]");
  CHECK(run({}).printed("4 nodes"));
  box.write("apps.yaml", "include: [absent.yaml]");
  CHECK(run({}).complained("absent.yaml"));
}

TEST_CASE_FIXTURE(Parts, "replacing one config file keeps the others") {
  const std::string proposed = box.write("proposed.xml", two_queues("75", "25"));
  const Invocation replaced = run({"--replace-config", proposed, "--containers", "-"});
  CHECK(replaced.printed(",2048,"));
  CHECK(replaced.complained("75%"));
  CHECK(run({"--config", proposed, "--containers", "-"}).printed(",1024,"));
}

TEST_CASE_FIXTURE(Parts, "a slice starts with what was running, and the work that it had left") {
  const Invocation sliced = run({"--slice", "2h-3h", "--apps", "-"});
  CHECK_FALSE(sliced.printed("early"));
  CHECK(sliced.printed("long,root.a,0,0,720"));
  CHECK(sliced.printed("late,root.b,1800000,"));
}

TEST_CASE_FIXTURE(Parts, "queues can be picked and scaled, and users moved") {
  CHECK(run({"--only", "b"}).printed("1 app: 1 finished"));
  CHECK(run({"--set", "load.a=3"}).printed("7 apps"));
  CHECK(run({"--set", "move.ann=b", "--apps", "-"}).printed("early,root.b"));
  CHECK(run({"--set", "move.nobody=b"}).code == 2);
}

TEST_CASE_FIXTURE(Parts, "use is totalled and priced, and each app's wait has its cause") {
  CHECK(run({"--usage"}).printed("cost"));
  box.write("s.yaml",
            box.read("s.yaml") + "expect: [{user: bob, gib-hours: {min: 4, max: 4.01}, cost: {min: 2, max: 2.01}}]");
  CHECK(run({}).code == 0);
  CHECK(run({"--waits", "-", "--set", "a.max-parallel-apps=1", "--set", "load.a=3"}).printed(",max-parallel-apps,"));
}

TEST_CASE_FIXTURE(Parts, "diff warns of a refresh that a running cluster would refuse") {
  const std::string one = box.write("one.xml", hadoop_xml({{"yarn.scheduler.capacity.root.queues", "a"},
                                                           {"yarn.scheduler.capacity.root.a.capacity", "100"}}));
  CHECK(invoke_fairway({"diff", file, "--replace-config", one}).complained("refuse"));
  CHECK_FALSE(invoke_fairway({"diff", file, "--set", "a.user-limit-factor=2"}).complained("refuse"));
}

TEST_CASE_FIXTURE(Parts, "each form of export reads back as the change, and its way back as the old config") {
  const auto queues_under = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"check", file, "--queues", "-"});
    return invoke_fairway(flags).out;
  };
  const std::string changed = queues_under({"--set", "a.capacity=70", "--set", "b.capacity=30"});
  REQUIRE(changed != queues_under({}));
  for (const char* form : {"xml", "emr", "ambari"}) {
    CAPTURE(form);
    const Invocation done = invoke_fairway({"export", file, "--set", "a.capacity=70", "--take-from", "b", "--as", form,
                                            "-o", box.path("there"), "--undo", box.path("back")});
    CHECK(done.err == "");
    const std::string site = box.path("site/yarn-site.xml");
    CHECK(queues_under({"--config", box.path("there"), "--config", site}) == changed);
    CHECK(queues_under({"--config", box.path("back"), "--config", site}) == queues_under({}));
  }
}

TEST_CASE_FIXTURE(Parts, "export parts yarn-site.xml from the queues, and says what needs a restart") {
  const Invocation done = invoke_fairway({"export", file, "--set", "yarn.scheduler.minimum-allocation-mb=512", "-o",
                                          box.path("queues.xml"), "--site", box.path("site.xml")});
  CHECK(done.printed("restart the ResourceManager"));
  CHECK(box.read("queues.xml") == box.read("site/capacity-scheduler.xml"));
  CHECK(box.read("site.xml") == hadoop_xml({{"yarn.scheduler.minimum-allocation-mb", "512"}}));
}

TEST_CASE_FIXTURE(Parts, "a mutation adds, updates and removes queues, and its way back undoes that") {
  const std::string next = box.write("next.xml", hadoop_xml({{"yarn.scheduler.capacity.root.queues", "a,c"},
                                                             {"yarn.scheduler.capacity.root.a.capacity", "60"},
                                                             {"yarn.scheduler.capacity.root.c.capacity", "40"}}));
  const Invocation done =
      invoke_fairway({"export", file, "--replace-config", next, "--as", "mutation", "--undo", box.path("back")});
  CHECK(done.printed("<remove-queue>root.b</remove-queue>"));
  CHECK(done.printed("<add-queue>\n    <queue-name>root.c</queue-name>"));
  CHECK(done.printed("<update-queue>\n    <queue-name>root.a</queue-name>"));
  CHECK(box.read("back").find("<remove-queue>root.c</remove-queue>") != std::string::npos);
  CHECK(done.complained("would refuse the way back"));
}

TEST_CASE_FIXTURE(Parts, "export names the settings that it writes beyond the config files") {
  box.write("s.yaml", box.read("s.yaml") + "scheduler: {queues: {a: {user-limit-factor: 3}}}\n");
  CHECK(invoke_fairway({"export", file, "--set", "b.user-limit-factor=2"}).complained("root.a.user-limit-factor"));
}

TEST_CASE_FIXTURE(Parts, "noise that varies sizes moves an end further than jitter does, and says so") {
  const auto sweep = [&](const char* noise) {
    return invoke_fairway({"sweep", file, "--seeds", "6", "--noise", noise, "--measure", "long run-time"});
  };
  CHECK(sweep("jitter").printed("3h ±"));
  CHECK(sweep("sizes").printed("sizes"));
  CHECK_FALSE(sweep("sizes").printed("3h ±"));
  CHECK(sweep("redraw").out == sweep("redraw").out);
}

}  // namespace
}  // namespace fairway::testing
