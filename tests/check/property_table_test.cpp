#include "scheduler/config/properties/property_table.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "sim/scenario/reading/scenario_reader.h"
#include "sim/scenario/unmodelled.h"
#include "tests/check/config_folder.h"

namespace fairway::testing {
namespace {

constexpr const char* kIntroduction = R"(# Hadoop properties

Every scheduler property of Hadoop 3.5.0, and what Fairway does with it.

| Status | Meaning |
|---|---|
| modelled | Fairway decides as Hadoop does. |
| no effect | It changes no decision in a scenario, and is accepted in silence. |
| **not modelled** | It would change Hadoop's decisions and does not change Fairway's. Every run that departs from its default names it in a warning. |

[`fairway check`](check.md) reports scheduler keys that are not listed here.

## Releases and modes

The defaults below are those of 3.5.0. [Fidelity](fidelity.md) lists what older releases do otherwise. A scenario's
`scheduling` key chooses between heartbeats, asynchronous passes and multi-node placement, and a run warns when the
config asks for another mode than the one that it uses.
)";

std::string heading_of(PropertyScope scope) {
  const std::string_view prefix = prefix_of(scope);
  switch (scope) {
    case PropertyScope::kWholeKey:
      return {};
    case PropertyScope::kSite:
      return fmt::format("## The cluster\n\nIn `yarn-site.xml` or `resource-types.xml`, after `{}`", prefix);
    case PropertyScope::kPreemption:
      return fmt::format("## Preemption\n\nAfter `{}`", prefix);
    case PropertyScope::kScheduler:
      return fmt::format("## The scheduler\n\nAfter `{}`", prefix);
    case PropertyScope::kAnyQueue:
      return fmt::format("## Any queue\n\nAfter `{}<path>.`", prefix);
    case PropertyScope::kLeafQueue:
      return fmt::format("## Leaf queues\n\nAfter `{}<path>.`", prefix);
    case PropertyScope::kParentQueue:
      return fmt::format("## Parent queues\n\nAfter `{}<path>.`", prefix);
  }
  return {};
}

std::string default_cell(std::string_view value) {
  if (value.empty()) return "";
  if (value.starts_with('(')) return std::string{value.substr(1, value.size() - 2)};
  return fmt::format("`{}`", value.starts_with("org.") ? value.substr(value.rfind('.') + 1) : value);
}

std::string properties_page() {
  std::string page =
      "<!-- Generated from scheduler/config/properties/property_table.cpp: run check_tests with FAIRWAY_UPDATE_DOCS=1. "
      "-->\n";
  page += kIntroduction;
  std::optional<PropertyScope> scope;
  for (const PropertyInfo& info : property_table()) {
    if (scope != info.scope)
      page += "\n" + heading_of(info.scope) + "\n\n| Property | Default | Status | Meaning |\n|---|---|---|---|\n";
    scope = info.scope;
    const char* status = info.modelling == Modelling::kModelled   ? "modelled"
                         : info.modelling == Modelling::kNoEffect ? "no effect"
                                                                  : "**not modelled**";
    page += fmt::format("| `{}` | {} | {} | {} |\n", info.name, default_cell(info.default_value), status, info.meaning);
  }
  return page;
}

std::vector<Diagnostic> warnings_of(const std::string& rest_of_scenario) {
  std::vector<Diagnostic> warnings;
  warn_of_unmodelled(
      read_scenario_text("cluster: {heartbeat: 3s, nodes: [{memory: 8Gi, vcores: 8}]}\n" + rest_of_scenario),
      [&](const Diagnostic& warning) { warnings.push_back(warning); });
  return warnings;
}

TEST_CASE("docs/properties.md shows the table as it is") {
  const std::string path = FAIRWAY_SOURCE_DIR "/docs/properties.md";
  if (std::getenv("FAIRWAY_UPDATE_DOCS") != nullptr) std::ofstream{path} << properties_page();
  std::ostringstream page;
  page << std::ifstream{path}.rdbuf();
  const bool is_current = page.str() == properties_page();
  CHECK_MESSAGE(is_current, "run check_tests with FAIRWAY_UPDATE_DOCS=1");
}

TEST_CASE("no row of the table hides another") {
  for (const PropertyInfo& info : property_table()) {
    std::string name{info.name};
    if (name.ends_with("<key>")) continue;
    if (const auto open = name.find('<'); open != std::string::npos) name.replace(open, name.find('>') + 1 - open, "x");
    const std::string key = fmt::format("{}{}{}", prefix_of(info.scope), info.is_of_queue() ? "root.a." : "", name);
    CAPTURE(key);
    CHECK(look_up_key(key).value_or(KnownKey{}).info == &info);
  }
}

TEST_CASE("a key is taken apart, even where a queue is named like a property") {
  const auto known = [](std::string_view key) { return look_up_key(key).value_or(KnownKey{}); };
  CHECK(known("yarn.scheduler.capacity.root.capacity.capacity").queue == "root.capacity");
  const KnownKey nested =
      known("yarn.scheduler.capacity.root.a.leaf-queue-template.accessible-node-labels.gpu.capacity");
  CHECK(nested.queue == "root.a");
  CHECK(nested.placeholder == "gpu");
  CHECK(nested.in_template);
  CHECK(known("yarn.resource-types.yarn.io/gpu.units").placeholder == "yarn.io/gpu");
  CHECK_FALSE(look_up_key("yarn.scheduler.capacity.root.a.leaf-queue-template.capactiy"));
}

TEST_CASE("multi-node placement is named in a warning, in the config and in an event") {
  const auto warnings = warnings_of(
      "scheduler: {properties: {yarn.scheduler.capacity.multi-node-placement-enabled: true}}\n"
      "events: [{at: 1s, set: {yarn.scheduler.capacity.multi-node-placement-enabled: 'TRUE'}}]");
  REQUIRE(warnings.size() == 2);
  CHECK(mentions(warnings[0].cause, "multi-node-placement-enabled"));
  CHECK(warnings[0].origin.line == 2);
  CHECK(warnings[1].origin.line == 3);
}

TEST_CASE("settings that change nothing draw no warning") {
  CHECK(warnings_of("scheduler: {properties: {yarn.scheduler.capacity.multi-node-placement-enabled: false,"
                    " yarn.scheduler.capacity.schedule-asynchronously.enable: false,"
                    " yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: 3000}}")
            .empty());
  CHECK(warnings_of("scheduler: {properties: {yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: 200}}").size() ==
        1);
}

}  // namespace
}  // namespace fairway::testing
