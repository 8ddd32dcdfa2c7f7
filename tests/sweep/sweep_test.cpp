#include "sim/analysis/sweep/sweep.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

std::string swept_scenario(int nodes = 2, const std::string& second_submit = "60") {
  return "cluster: {nodes: [{name: w, count: " + std::to_string(nodes) + R"(, memory: 8Gi, vcores: 8}]}
scheduler:
  queues: {a: {capacity: 50}, b: {capacity: 50}}
apps:
  - {name: big, queue: a, stages: [{count: 20, duration: 60}]}
  - {name: late, queue: b, submit: )" +
         second_submit + R"(, stages: [{count: 2, duration: 200}]}
expect:
  - {app: big, end: {max: 150}}
)";
}

struct SweepFixture {
  Invocation sweep(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"sweep", file});
    return invoke_fairway(arguments);
  }
  /// The one row of a sweep over a single value, without that value.
  std::string figures(const std::string& assignment) {
    const std::string csv = sweep({"--vary", assignment, "--csv", "-"}).out;
    return csv.substr(csv.find(',', csv.find('\n')));
  }

  Sandbox box;
  std::string file = box.write("s.yaml", swept_scenario());
};

TEST_CASE_FIXTURE(SweepFixture, "a measure of a queue without apps is left empty, also when the sweep resumes") {
  box.write("s.yaml", swept_scenario() + "until: 50\n");
  const std::vector<std::string> words{"--vary", "load=1,2", "--measure", "* wait-p95", "--results", box.path("kept")};
  const auto printed = [&](const std::vector<std::string>& more) {
    std::vector<std::string> all = words;
    all.insert(all.end(), more.begin(), more.end());
    return sweep(all);
  };
  const Invocation fresh = printed({"--csv", "-"});
  CHECK(fresh.printed(",,,,\n2,"));
  CHECK_FALSE(fresh.out.ends_with(",,,,\n"));
  const Invocation resumed = printed({"--csv", "-"});
  CHECK(resumed.complained("2 of 2 runs"));
  CHECK(resumed.out == fresh.out);
  const std::string json = printed({"--json"}).out;
  CHECK(json.find(R"("root.b.wait-p95":)") > json.find(R"("load":"2")"));
  CHECK_FALSE(printed({}).printed("nan"));
}

TEST_CASE_FIXTURE(SweepFixture, "a varied value gives what the same change in the file gives") {
  const std::string today = figures("policy=capacity");
  const std::vector<std::string> swept{figures("nodes.w=5"), figures("nodes=1"), figures("load=2")};
  const std::vector<std::string> edited{swept_scenario(5), swept_scenario(1), swept_scenario(2, "30")};
  for (std::size_t index = 0; index < swept.size(); ++index) {
    box.write("s.yaml", edited[index]);
    CHECK(swept[index] == figures("policy=capacity"));
    CHECK(swept[index] != today);
  }
}

TEST_CASE_FIXTURE(SweepFixture, "each config is judged, and one that Hadoop would refuse is a row") {
  const Invocation done = sweep({"--vary", "a.capacity=50,60", "--vary", "a.user-limit-factor=1..2", "--csv", "-"});
  CHECK(done.code == 0);
  CHECK(done.printed("\n50,1,failed,"));
  CHECK(done.printed("\n50,2,passed,"));
  CHECK(done.printed("\n60,2,refused,"));
  CHECK(done.printed("sum to 110"));
  CHECK(sweep({"--vary", "a.capacity=80", "--take-from", "siblings", "--csv", "-"}).printed("\n80,passed,"));
}

TEST_CASE_FIXTURE(SweepFixture, "shards that are joined give the whole sweep, with nothing left to run") {
  const auto part = [&](const std::string& shard, const std::string& results) {
    return sweep({"--vary", "nodes=1..3", "--seeds", "3", "--json", "--shard", shard, "--results", box.path(results)});
  };
  const Invocation whole = part("1/1", "whole");
  part("1/2", "first");
  part("2/2", "second");
  box.write("joined", box.read("second") + box.read("first"));
  CHECK(std::ranges::count(box.read("joined"), '\n') == 9);
  const Invocation joined = part("1/1", "joined");
  CHECK(joined.complained("Resuming with 9 of 9 runs"));
  CHECK(joined.out == whole.out);
}

TEST_CASE_FIXTURE(SweepFixture, "a results file that is cut anywhere resumes to the same bytes") {
  const std::vector<std::string> arguments{"--seeds", "3", "--json", "--results", box.path("r")};
  const std::string printed = sweep(arguments).out;
  const std::string whole = box.read("r");
  for (const std::size_t length : {std::size_t{3}, whole.find('\n'), whole.size() / 2, whole.size() - 2}) {
    box.write("r", whole.substr(0, length));
    CHECK(sweep(arguments).out == printed);
    CHECK(box.read("r") == whole);
  }
}

TEST_CASE_FIXTURE(SweepFixture, "other results, and other files, are refused and left alone") {
  sweep({"--seeds", "2", "--results", box.path("r")});
  CHECK(sweep({"--seeds", "2", "--results", box.path("r"), "--policy", "hdrf"}).complained("of another scenario"));
  CHECK(sweep({"--seeds", "2", "--results", box.write("notes", "mine")}).code == 2);
  CHECK(box.read("notes") == "mine");
}

TEST_CASE_FIXTURE(SweepFixture, "a mistake in what is varied is named before anything runs") {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"a.capasity=1", "did you mean a.capacity?"}, {"root.c.capacity=1", "no queue root.c"},
      {"nodes.x=1", "no nodes of a group"},         {"load=0", "not a factor"},
      {"policy=fair", "no policy 'fair'"},          {"seed=3..1", "not a rising range"},
      {"seed=1..1e12", "more than the limit"},      {"load", "not KEY=VALUES"}};
  for (const auto& [assignment, complaint] : mistakes) {
    const Invocation done = sweep({"--vary", assignment});
    CAPTURE(done.err);
    CHECK(done.code == 2);
    CHECK(done.complained(complaint));
  }
  CHECK(sweep({"--seeds", "2", "--shard", "0/2"}).code == 2);
  box.write("s.yaml", swept_scenario() + "  - {app: absent, end: {max: 1}}\n");
  CHECK(sweep({"--seeds", "2"}).complained("matches nothing"));
}

TEST_CASE("the interval over seeds is Student's") {
  const Estimate estimate = Estimate::of(std::vector<double>{8, 10, 12});
  CHECK(estimate.mean == 10);
  CHECK(estimate.high == doctest::Approx(10 + 4.302653 * 2 / 1.732051));
  CHECK(Estimate::of(std::vector<double>{8, static_cast<double>(kForever)}).low >= static_cast<double>(kForever));
}

}  // namespace
}  // namespace fairway::testing
