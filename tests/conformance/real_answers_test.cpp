// Replays scenarios whose tables Hadoop or Volcano itself wrote, through the whole program and on both engines.

#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/cli/program.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

namespace fs = std::filesystem;

const fs::path kSource{FAIRWAY_SOURCE_DIR};

fs::path shared_answers(const char* folder = "conformance") {
  const char* shared = std::getenv("FAIRWAY_SHARED");
  return (shared == nullptr ? kSource / "../shared" : fs::path{shared}) / folder;
}

std::string contents_of(const fs::path& file) {
  std::ifstream in{file};
  REQUIRE_MESSAGE(in.is_open(), file.string());
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

fs::path beside(fs::path scenario, const std::string& suffix) { return scenario.replace_extension(suffix); }

void check_command(const fs::path& scenario, Names arguments, const Names& tables) {
  const fs::path scratch = fs::temp_directory_path() / ("fairway-conformance-" + std::to_string(getpid()));
  fs::create_directories(scratch);
  INFO(scenario.string(), ": ", arguments.back());
  arguments.push_back(scenario.string());
  for (const std::string& table : tables) arguments.insert(arguments.end(), {"--" + table, (scratch / table).string()});

  std::ostringstream out;
  std::ostringstream err;
  const int code = run_program(arguments, out, err);
  const bool is_refused = fs::exists(beside(scenario, "refused.txt"));
  CHECK_MESSAGE(code == (is_refused ? 2 : 0), err.str());
  for (const std::string& table : code == 0 && !is_refused ? tables : Names{}) {
    CHECK(first_difference(contents_of(beside(scenario, table + ".csv")), contents_of(scratch / table)) == "");
  }
  fs::remove_all(scratch);
}

void check_folder(const fs::path& folder, bool also_literal = true) {
  std::vector<fs::path> scenarios;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
    if (entry.path().extension() == ".yaml") scenarios.push_back(entry.path());
  }
  std::ranges::sort(scenarios);
  REQUIRE_FALSE(scenarios.empty());
  for (const fs::path& scenario : scenarios) {
    const bool has_queues = fs::exists(beside(scenario, "queues.csv")) || fs::exists(beside(scenario, "refused.txt"));
    if (has_queues) check_command(scenario, {"check"}, {"queues"});
    check_command(scenario, {"run"}, {"containers", "apps"});
    if (also_literal) check_command(scenario, {"run", "--every-heartbeat"}, {"containers", "apps"});
  }
}

TEST_CASE("random scenarios of every family have Hadoop's tables") {
  check_folder(kSource / "tests/conformance/recorded");
}

TEST_CASE("scenarios that once differed have Hadoop's tables") {
  check_folder(kSource / "tests/conformance/regressions");
}

TEST_CASE("random scenarios of older releases and of the other modes have Hadoop's tables") {
  check_folder(kSource / "tests/conformance/releases");
}

TEST_CASE("random scenarios of every family have Volcano's tables") {
  check_folder(kSource / "tests/conformance/volcano");
}

// The fast engine alone, since the literal loop over these takes minutes under sanitisers.
TEST_CASE("real configs and the larger recorded set have Hadoop's tables" *
          doctest::skip(!fs::exists(shared_answers()))) {
  for (const char* folder : {"conformance", "conformance-next", "conformance-volcano"}) {
    check_folder(shared_answers(folder), false);
  }
}

}  // namespace
}  // namespace fairway::testing
