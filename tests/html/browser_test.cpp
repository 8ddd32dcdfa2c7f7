// Opens reports in headless Chromium, and is skipped without it.

#include <doctest/doctest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "sim/io/files/small_file.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using nlohmann::json;

constexpr const char* kScript = "</script><script>throw 1</script><!--<script>";
constexpr const char* kImage = "<img src=x onerror=oops()>";

const bool kHasBrowser = std::system("command -v chromium >/dev/null") == 0;

struct OddNames {
  Sandbox box;
  std::string file = box.write("<i>.yaml", R"(cluster: {nodes: [{name: '<i>n', memory: 8Gi, vcores: 8, gpus: 2}]}
scheduler: {queues: {'<i>': {capacity: 50}, b: {capacity: 50}}}
apps:
  - {name: '</script><script>throw 1</script><!--<script>', queue: '<i>', am: none, stages: [{memory: 2Gi, gpus: 1, duration: 10m}]}
  - {name: '=1+1', queue: b, am: none, submit: 4m, stages: [{count: 8, duration: 1m}]}
  - {name: '<img src=x onerror=oops()>', user: '<i>', queue: b, am: none, submit: 20m, stages: [{duration: 1m}]}
expect: [{app: '<img src=x onerror=oops()>', wait: {max: 1m}}]
)");

  /// What probe.js saw in page.html. The browser resolves no host, and has no sandbox so that root can run it.
  json open_page() {
    std::string page = box.read("page.html");
    page.insert(page.find("<main>"),
                "<script>" + read_small_file(FAIRWAY_SOURCE_DIR "/tests/html/probe.js") + "</script>");
    box.write("probed.html", page);
    const std::string command =
        "cd '" + box.path() +
        "' && timeout 300 chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile "
        "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
        "--window-size=1300,900 --dump-dom \"file://$PWD/probed.html\" >dom 2>log";
    REQUIRE_MESSAGE(std::system(command.c_str()) == 0, box.read("log"));
    const std::string dom = box.read("dom");
    const std::size_t start = dom.find("SEEN") + 4;
    json seen = json::parse(dom.substr(start, dom.rfind("SEEN") - start));
    CHECK(seen["errors"] == json::array());
    CHECK(seen["foreignElements"] == 0);
    CHECK(seen["blankCanvases"] == 0);
    return seen;
  }
};

bool lists(const json& list, const std::string& text) {
  return std::find(list.begin(), list.end(), text) != list.end();
}

TEST_CASE_FIXTURE(OddNames, "a run's page draws, sorts and keeps names as text" * doctest::skip(!kHasBrowser)) {
  REQUIRE(invoke_fairway({"run", file, "--html", box.path("page.html")}).code == 0);
  const json seen = open_page();
  CHECK(seen["titles"][0] == "Fairway: " + file);
  CHECK(seen["canvases"] == 3 + 6 + 1 + 1 + 1);
  CHECK(lists(seen["cells"], "root.<i>"));
  CHECK(lists(seen["cells"], "user-limit"));
  CHECK(seen["orders"][0] == json{kImage, kScript, "=1+1"});
  CHECK(seen["orders"][1] == json{"=1+1", kScript, kImage});
  // At its fullest the node holds 7 GiB and 6 vcores, and the map counts in twentieths.
  CHECK(seen["firstNode"] == "<i>n: memory 90%, vcores 75%, GPUs 50%, GPU 0 100%, GPU 1 0%");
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
