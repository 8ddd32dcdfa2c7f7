#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {

using Words = std::vector<std::string>;

/// One `fairway import` or `generate` of files with these contents, named in0, in1 and so on.
class Conversion {
 public:
  explicit Conversion(const Words& contents, const Words& flags = {}, const std::string& command = "import") {
    Words arguments{command, "-o", sandbox_.path("out.yaml")};
    for (const std::string& content : contents)
      arguments.push_back(sandbox_.write("in" + std::to_string(count_++), content));
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    result_ = invoke_fairway(arguments);
  }

  [[nodiscard]] std::string path() const { return sandbox_.path("out.yaml"); }
  [[nodiscard]] std::string yaml() const { return sandbox_.read("out.yaml"); }
  [[nodiscard]] Scenario scenario() const {
    REQUIRE_MESSAGE(result_.code == 0, result_.err);
    return read_scenario_file(path());
  }
  [[nodiscard]] AppSpec app(std::uint32_t index = 0) const {
    const Scenario read = scenario();
    REQUIRE(index < read.workload->size());
    return read.workload->app(index);
  }

  void check_said(const std::string& words) const { CHECK_MESSAGE(result_.printed(words), result_.out, result_.err); }
  void check_wrote(const std::string& words) const {
    CHECK_MESSAGE(yaml().find(words) != std::string::npos, yaml(), result_.err);
  }
  /// And left nothing behind.
  void check_refused(const Words& parts) const {
    CHECK(result_.code == 2);
    for (const std::string& part : parts) CHECK_MESSAGE(result_.complained(part), result_.err);
    CHECK(sandbox_.names().size() == count_);
  }

 private:
  Sandbox sandbox_;
  std::size_t count_ = 0;
  Invocation result_;
};

inline std::vector<AppSpec> apps_of(const Scenario& scenario) {
  std::vector<AppSpec> apps(scenario.workload->size());
  for (std::uint32_t index = 0; index < apps.size(); ++index) apps[index] = scenario.workload->app(index);
  return apps;
}

inline Millis container_time(const StageSpec& stage) {
  return stage.elastic ? stage.elastic->work : stage.count * stage.duration;
}

}  // namespace fairway::testing
