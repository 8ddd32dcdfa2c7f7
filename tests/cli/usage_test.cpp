#include <doctest/doctest.h>

#include <sstream>

#include "sim/cli/parser.h"
#include "sim/cli/warning_log.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

TEST_CASE("every command has help with an example, and a place in the manual") {
  const Invocation manual = invoke_fairway({"manual"});
  for (const auto& command : all_commands()) {
    const std::string name = command->usage().name;
    CAPTURE(name);
    const Invocation help = invoke_fairway({name, "--help"});
    CHECK(help.code == 0);
    CHECK(help.printed("Examples:"));
    CHECK(manual.printed(".SS fairway " + name));
  }
}

TEST_CASE("bad usage exits with 2 and names the likely fix") {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{}, "no command"},
      {{"rnu"}, "did you mean run?"},
      {{"--json", "run", "a.yaml"}, "a command must come first"},
      {{"run"}, "SCENARIO is required"},
      {{"run", "a.yaml", "--contaners", "c.csv"}, "did you mean --containers?"},
      {{"run", "a.yaml", "--jobs", "many"}, "--jobs"},
      {{"run", "a.yaml", "--warmup", "soon"}, "'soon' is not a time"},
      {{"run", "a.yaml", "--set", "no-value"}, "--set"},
      {{"run", "missing.yaml"}, "missing.yaml"},
  };
  for (const auto& pair : cases) {
    const Invocation run = invoke_fairway(pair.first);
    CAPTURE(run.err);
    CHECK(run.code == 2);
    CHECK(run.complained(pair.second));
    CHECK(run.out.empty());
  }
}

TEST_CASE("a list flag takes one whole value each time, and a list positional takes what follows --") {
  std::string first;
  std::vector<std::string> rest;
  std::vector<std::string> settings;
  const Usage usage{"try", "", {}, {{"FIRST", "", "", &first}, {"REST", "", "", &rest}, {"--set", "K", "", &settings}}};
  std::ostringstream out;
  CHECK(parse_arguments({usage},
                        {"try", "--set", "[a=1,b=2]", "x", "--set=c", "y", "--", "sh", "--flag", "[ -f a,b ]", "try"},
                        out) == 0);
  CHECK(first == "x");
  CHECK(settings == std::vector<std::string>{"[a=1,b=2]", "c"});
  CHECK(rest == std::vector<std::string>{"y", "sh", "--flag", "[ -f a,b ]", "try"});
}

TEST_CASE("repeated warnings are folded") {
  std::ostringstream err;
  WarningLog log{err, false};
  for (int node = 0; node < 100; ++node) {
    log.add({{"a.yaml", 3}, "always the same"});
    log.add({{"a.yaml", 4}, "node n-" + std::to_string(node) + " is too small"});
  }
  log.flush();
  const std::string text = err.str();
  CHECK(text.find("always the same") == text.rfind("always the same"));
  CHECK(text.find("n-4 ") != std::string::npos);
  CHECK(text.find("n-5 ") == std::string::npos);
  CHECK(text.ends_with("warning: 95 more like: node n-0 is too small\n"));
}

}  // namespace
}  // namespace fairway::testing
