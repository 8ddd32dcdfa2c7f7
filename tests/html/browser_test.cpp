// Opens reports in headless Chromium, and is skipped without it.

#include <doctest/doctest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include <filesystem>

#include "sim/io/files/small_file.h"
#include "sim/io/text/figures.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using nlohmann::json;

constexpr const char* kScript = "</script><script>throw 1</script><!--<script>";
constexpr const char* kImage = "<img src=x onerror=oops()>";

const bool kHasBrowser = std::system("command -v chromium >/dev/null") == 0;

constexpr const char* kAxe = FAIRWAY_SOURCE_DIR "/node_modules/axe-core/axe.min.js";
const bool kHasAxe = std::filesystem::exists(kAxe);

struct OddNames {
  Sandbox box;
  std::string file = box.write(
      "<i>.yaml",
      R"(cluster: {nodes: [{name: '<i>n', memory: 8Gi, vcores: 8, gpus: 2}, {name: tiny, memory: 1Gi, vcores: 1, label: x}]}
events: [{at: 1m, remove-node: tiny}, {at: 2m, add-node: {name: tiny, memory: 1Gi, vcores: 1}}]
scheduler: {queues: {'<i>': {capacity: 50}, b: {capacity: 50}}}
apps:
  - {name: '</script><script>throw 1</script><!--<script>', queue: '<i>', am: none, stages: [{memory: 2Gi, gpus: 1, duration: 10m}]}
  - {name: '=1+1', queue: b, am: none, submit: 4m, deadline: 70s, stages: [{count: 8, duration: 1m}]}
  - {name: '<img src=x onerror=oops()>', user: '<i>', queue: b, am: none, submit: 20m, stages: [{duration: 1m}]}
expect: [{app: '<img src=x onerror=oops()>', wait: {max: 1m}}]
)");

  /// What probe.js saw in page.html. The browser resolves no host, and has no sandbox so that root can run it.
  /// A window is never as narrow as a phone, so the page's body is given the width.
  json open_page(int width = 1300) {
    std::string page = box.read("page.html");
    if (kHasAxe) page.insert(page.find("<main>"), "<script>" + read_small_file(kAxe) + "</script>");
    page.insert(page.find("</style>"), "body { max-width: " + std::to_string(width) + "px; }");
    page.insert(page.find("<main><h1>"),
                "<script>" + read_small_file(FAIRWAY_SOURCE_DIR "/tests/html/probe.js") + "</script>");
    box.write("probed.html", page);
    const std::string command =
        "cd '" + box.path() +
        "' && timeout 300 chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile "
        "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
        "--virtual-time-budget=60000 --window-size=" +
        std::to_string(width) + ",900 --dump-dom \"file://$PWD/probed.html\" >dom 2>log";
    REQUIRE_MESSAGE(std::system(command.c_str()) == 0, box.read("log"));
    const std::string dom = box.read("dom");
    const std::size_t start = dom.find("SEEN") + 4;
    json seen = json::parse(dom.substr(start, dom.rfind("SEEN") - start));
    CHECK(seen["errors"] == json::array());
    CHECK(seen["foreignElements"] == 0);
    CHECK(seen["blankCanvases"] == 0);
    CHECK(seen["overflow"] == 0);
    return seen;
  }
};

bool lists(const json& list, const std::string& text) {
  return std::find(list.begin(), list.end(), text) != list.end();
}

bool has(const json& text, const std::string& words) {
  return text.get<std::string>().find(words) != std::string::npos;
}

TEST_CASE_FIXTURE(OddNames,
                  "a run's page has the JSON's figures, and works at any width" * doctest::skip(!kHasBrowser)) {
  const json run = json::parse(
      invoke_fairway({"run", file, "--json", "--causes", "--set", "b.priority=0", "--html", box.path("page.html")})
          .out);
  for (const int width : {1300, 380}) {
    CAPTURE(width);
    const json seen = open_page(width);
    CHECK(seen["titles"][0] == "Fairway: " + file);
    CHECK(seen["titles"][1] == "Findings");
    for (const char* words : {"deadline", "mostly on user-limit", "--set b.priority=0"})
      CHECK(has(seen["text"], words));
    REQUIRE(seen["apps"].size() == run["apps"].size());
    for (std::size_t index = 0; index < run["apps"].size(); ++index) {
      const json& app = run["apps"][index];
      const json& row = seen["apps"][index];
      CHECK(row[0] == app["app"]);
      CHECK(row[5] == describe_time(app["wait_ms"]));
      CHECK(row[6] == describe_time(app["pending_ms"]));
      CHECK(row[7] == describe_time(app["end_ms"]));
    }
    CHECK(lists(seen["cells"], "user-limit"));
    CHECK(seen["orders"][0] == json{kImage, kScript, "=1+1"});
    CHECK(seen["orders"][1] == json{"=1+1", kScript, kImage});
    for (const char* words : {kScript, "root.<i>", "GPU 0", "1 GPU"}) CHECK(has(seen["firstNode"], words));
    CHECK_FALSE(has(seen["firstNodeAtEnd"], kScript));
    CHECK(has(seen["nextNode"], "tiny"));
    CHECK(seen["nodes"] == 2);
    CHECK(has(seen["app"], "5m 10s, missed"));
    CHECK(seen["focused"] == json{kImage});
    CHECK(seen["found"] == json{"=1+1"});
  }
}

TEST_CASE_FIXTURE(OddNames, "the pages of a sweep and of a tuning draw" * doctest::skip(!kHasBrowser)) {
  REQUIRE(invoke_fairway(
              {"sweep", file, "--vary", "b.user-limit-factor=1,2", "--seeds", "3", "--html", box.path("page.html")})
              .code == 0);
  CHECK(lists(open_page(380)["cells"], "passed"));
  invoke_fairway({"tune", file, "--checks", "2", "--html", box.path("page.html")});
  CHECK(lists(open_page(380)["titles"], "Targets"));
}

TEST_CASE_FIXTURE(OddNames, "a diff's page has the changes and both runs" * doctest::skip(!kHasBrowser)) {
  REQUIRE(invoke_fairway({"diff", file, "--set", "yarn.scheduler.capacity.root.b.user-limit-factor=2", "--fail-on",
                          "b pending -500ms", "--html", box.path("page.html")})
              .code == 1);
  const json seen = open_page();
  for (const char* title : {"Settings", "By queue", "Gates", "Nodes and GPUs"}) CHECK(lists(seen["titles"], title));
  for (const char* cell : {"better", "FAILED", "(unset)", kScript}) CHECK(lists(seen["cells"], cell));
}

TEST_CASE_FIXTURE(OddNames, "names stay text in JUnit and CSV, and a report leaves the run as it was") {
  const Invocation plain = invoke_fairway({"run", file, "--containers", "-"});
  const Invocation run = invoke_fairway({"run", file, "--containers", "-", "--junit", box.path("junit.xml"), "--html",
                                         box.path("page.html"), "--timeline", box.path("timeline.csv")});
  CHECK(run.out == plain.out);
  CHECK(run.printed("\n'=1+1,"));
  CHECK(box.read("junit.xml").find("&lt;img") != std::string::npos);
  CHECK(box.read("junit.xml").find("<img") == std::string::npos);
  CHECK(box.read("page.html").find("<img") == std::string::npos);
}

}  // namespace
}  // namespace fairway::testing
