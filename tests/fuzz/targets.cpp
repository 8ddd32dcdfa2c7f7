#include "tests/fuzz/targets.h"

#include <array>
#include <stdexcept>

#include "scheduler/base/quantities.h"
#include "scheduler/config/settings/keys.h"
#include "sim/analysis/diff/gate.h"
#include "sim/analysis/experiment/evaluation.h"
#include "sim/io/text/dates.h"
#include "sim/io/text/kubernetes_quantity.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/invariants.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

constexpr const char* kSmallCluster = R"(
until: 30s
cluster: {nodes: [{count: 2, memory: 8Gi, vcores: 8, gpus: 2}]}
groups: {ann: [eng, ops]}
scheduler:
  queues:
    a: {capacity: 50}
    b: {capacity: 50, auto-queue-creation-v2.enabled: true}
apps:
  - {name: x, queue: a, user: ann, stages: [{count: 9, memory: 2Gi, duration: 10s}]}
  - {name: y, queue: default, user: bob, submit: 1s, stages: [{gpus: 1, duration: 5s}]}
)";

void require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error{what};
}

/// Bad input is an answer.
template <void (*kFeed)(const std::string&)>
void feed_text(std::string_view bytes) {
  try {
    kFeed(std::string{bytes});
  } catch (const InputError& error) {
    require(!error.diagnostic().cause.empty(), "a refusal has no cause");
  }
}

void run_with_checkers(Scenario scenario) {
  constexpr std::size_t kMostNodesOrApps = 64;
  constexpr int kMostSteps = 500;
  if (scenario.nodes.size() > kMostNodesOrApps || scenario.workload->size() > kMostNodesOrApps) return;
  // The literal engine visits every heartbeat, and every pass of the asynchronous modes.
  scenario.until = std::min(scenario.until, scenario.scheduling == Scheduling::kHeartbeat
                                                ? 100 * std::min<Millis>(scenario.heartbeat_ms, 1000)
                                                : 500);
  const auto soon = [steps = 0]() mutable { return ++steps > kMostSteps; };
  InvariantChecker invariants;
  const Run fast = run_scenario(scenario, {.observers = {&invariants}, .should_stop = soon});
  const Run literal = run_scenario(scenario, {.every_heartbeat = true, .should_stop = soon});
  require(invariants.violations().empty(), invariants.report());
  require(fast.containers_csv() == literal.containers_csv(), "the engines differ");
}

void read_units(const std::string& text) {
  if (const auto time = parse_time(text)) require(parse_time(spell_time(*time)) == time, "a time is not read back");
  if (const auto mib = parse_memory_mib(text))
    require(parse_memory_mib(spell_memory(*mib)) == mib, "a size is not read back");
  parse_fraction(text);
  parse_scaled(text, 1000);
  parse_whole(text);
  parse_date(text);
  parse_compact_date(text);
  parse_quantity(text);
}

void read_properties(const std::string& text) {
  run_with_checkers(
      read_scenario_text(kSmallCluster, {.set = read_config_texts({{"config", text}}, [](const Diagnostic&) {})}));
}

void read_mappings(const std::string& text) {
  Assignments settings{{scheduler_key("queue-mappings"), text}};
  if (text.starts_with('{'))
    settings = {{scheduler_key("mapping-rule-format"), "json"}, {scheduler_key("mapping-rule-json"), text}};
  run_with_checkers(read_scenario_text(kSmallCluster, ScenarioChange::of(settings)));
}

void read_expectations(const std::string& text) {
  if (text.starts_with('[')) {
    evaluate(read_scenario_text(kSmallCluster + ("expect: " + text)));
  } else {
    static_cast<void>(Gate{text, "--fail-on"}.of());
  }
}

void read_scenario(const std::string& text) { run_with_checkers(read_scenario_text(text)); }

/// Whatever an import writes must run.
void import_records(std::string_view bytes, const std::string& format) {
  Sandbox box;
  std::vector<std::string> command{"import", box.write("records", bytes), "--no-replay", "-o", box.path("s.yaml")};
  if (!format.empty()) command.insert(command.end(), {"--format", format});
  const Invocation imported = invoke_fairway(command);
  require(imported.code == 0 || (imported.code == 2 && !imported.complained("internal error")), imported.err);
  if (imported.code == 0) run_with_checkers(read_scenario_file(box.path("s.yaml")));
}

void read_app_table(const std::string& text) {
  Sandbox box;
  box.write("apps.csv", text);
  run_with_checkers(
      read_scenario_file(box.write("s.yaml", "cluster: {nodes: [{memory: 8Gi, vcores: 8}]}\napps: apps.csv\n")));
}

constexpr auto kTargets = std::to_array<FuzzTarget>({
    {"units", feed_text<read_units>},
    {"properties", feed_text<read_properties>},
    {"mappings", feed_text<read_mappings>},
    {"expectations", feed_text<read_expectations>},
    {"scenarios", feed_text<read_scenario>},
    {"app-tables", feed_text<read_app_table>},
    {"logs", [](std::string_view bytes) { import_records(bytes, "rm-log"); }},
    {"swf", [](std::string_view bytes) { import_records(bytes, "swf"); }},
    {"records", [](std::string_view bytes) { import_records(bytes, ""); }},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace fairway::testing
