#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>

#include "sim/io/text/kubernetes_quantity.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

TEST_CASE("Kubernetes quantities are exact") {
  const auto is = [](std::string_view text, Nanos nanos) { return parse_quantity(text) == nanos; };
  CHECK(is("100m", 100'000'000));
  for (const char* half : {"0.5", ".5", "500m", "+5e-1", "500000u"}) CHECK(is(half, 500'000'000));
  CHECK(is("1.5Gi", (1536 * kNanosPerUnit) << 20));
  CHECK(is("1G", 1'000'000'000 * kNanosPerUnit));
  for (const char* thousand : {"1E3", "1k", "1000.", "1e+3"}) CHECK(is(thousand, 1000 * kNanosPerUnit));
  CHECK(is("1E", kNanosPerUnit * kNanosPerUnit * kNanosPerUnit));
  CHECK(is("0.1n", 1));
  CHECK(is("-1", -kNanosPerUnit));
  CHECK(is("1e999", INT64_MAX * kNanosPerUnit));
  for (const char* bad : {"", ".", "1K", "1GB", "1gi", "1 Gi", "1e", "1.2.3", "Gi"})
    CHECK_FALSE(parse_quantity(bad).has_value());
}

std::string object(const std::string& version, const std::string& kind, const std::string& name,
                   const std::string& spec) {
  return "---\napiVersion: " + version + "\nkind: " + kind + "\nmetadata: {name: " + name + "}\nspec: {" + spec + "}\n";
}
std::string job(const std::string& spec, const std::string& name = "j") {
  return object("batch.volcano.sh/v1alpha1", "Job", name, spec);
}
std::string queue(const std::string& name, const std::string& spec) {
  return object("scheduling.volcano.sh/v1beta1", "Queue", name, spec);
}
std::string pods(int replicas, const std::string& container = "name: c") {
  return "replicas: " + std::to_string(replicas) + ", template: {spec: {containers: [{" + container + "}]}}";
}
std::string task(const std::string& name, int replicas, const std::string& more = "") {
  return "{name: " + name + ", " + pods(replicas) + ", " + more + "}";
}

struct Imported {
  explicit Imported(const std::string& text)
      : call{invoke_fairway({"import", box.write("m.yaml", text), "--duration", "10m", "-o", box.path("s.yaml")})} {}

  [[nodiscard]] Scenario scenario() const {
    INFO(call.err);
    REQUIRE(call.code == 0);
    return read_scenario_file(box.path("s.yaml"));
  }
  [[nodiscard]] AppSpec app() const { return scenario().workload->app(0); }
  [[nodiscard]] std::string setting(const std::string& key) const {
    const Scenario whole = scenario();
    const Property* property = whole.properties.find("yarn.scheduler.capacity.root." + key);
    return property == nullptr ? "" : property->value;
  }

  Sandbox box;
  Invocation call;
};

TEST_CASE("a Volcano job keeps its gang, its roles and the task that completes it") {
  const AppSpec app = Imported{job("minAvailable: 0, plugins: {mpi: [--master=boss, --port, '2022']}, tasks: [" +
                                   task("boss", 1, "policies: [{event: TaskCompleted, action: CompleteJob}]") + ", " +
                                   task("worker", 3, "minAvailable: 2") + "]")}
                          .app();
  CHECK(app.submission.gang_size == 3);
  CHECK_FALSE(app.submission.master);
  CHECK(app.framework == "mpi");
  CHECK(app.port == 2022);
  CHECK(app.rendezvous);
  CHECK(app.stages.at(0).role == "master");
  CHECK(app.stages.at(0).duration == 600'000);
  CHECK(app.stages.at(1).ends_with == 0);
}

TEST_CASE("a pod asks for the sum of its containers and sidecars, or its largest init container") {
  const AppSpec app = Imported{job(R"(tasks: [{replicas: 1, template: {spec: {
      initContainers: [{restartPolicy: Always, resources: {requests: {memory: 1G}}}, {resources: {requests: {cpu: 3}}}],
      containers: [{resources: {requests: {cpu: 1}, limits: {cpu: 8, memory: 1G, nvidia.com/gpu: "2"}}}]}}}])")}
                          .app();
  CHECK(app.stages.at(0).name == "default0");
  CHECK(app.stages.at(0).request.size == Resources::of(1908, 3, 2));
}

TEST_CASE("queues become a weighted tree, and a capability holds") {
  const std::string gpu_pods = pods(4, "resources: {limits: {nvidia.com/gpu: 1}}");
  const Imported imported{job("queue: b, minAvailable: 1, tasks: [{" + gpu_pods + "}]") + queue("top", "weight: 3") +
                          queue("a", "parent: top, deserved: {cpu: 30}") +
                          queue("b", "parent: top, deserved: {cpu: 20}, capability: {nvidia.com/gpu: 2}")};
  CHECK(imported.setting("top.capacity") == "3w");
  CHECK(imported.setting("top.a.capacity") == "1.5w");
  const Run run = run_scenario(imported.scenario());
  CHECK(run.app("j").queue == "root.top.b");
  CHECK(run.starts() == Times{0, 0, 600'000, 600'000});
}

TEST_CASE("a TFJob is a gang that ends with its chief") {
  const std::string container = "name: tensorflow, ports: [{name: tfjob-port, containerPort: 7}]";
  const AppSpec app =
      Imported{object("kubeflow.org/v1", "TFJob", "t",
                      "tfReplicaSpecs: {PS: {" + pods(2, container) + "}, Chief: {" + pods(1, container) + "}}")}
          .app();
  CHECK(app.submission.gang_size == 3);
  CHECK(app.port == 7);
  CHECK_FALSE(app.rendezvous);
  CHECK(app.stages.at(0).name == "ps");
  CHECK(app.stages.at(0).ends_with == 1);
}

TEST_CASE("a dependsOn that would deadlock on Volcano is reported") {
  const std::string tasks = "tasks: [" + task("a", 2) + ", " + task("b", 1, "dependsOn: {name: [a]}") + "]";
  CHECK(Imported{job(tasks)}.call.printed("would deadlock on Volcano"));
  CHECK_FALSE(Imported{job("minAvailable: 2, " + tasks)}.call.printed("deadlock"));
}

TEST_CASE("what the cluster would refuse is refused, with the reason and no output") {
  const std::string one = "tasks: [" + task("a", 1) + "]";
  const std::vector<std::pair<std::string, std::string>> cases{
      {job(""), "it has no tasks"},
      {job("tasks: [" + task("a", 1) + ", " + task("a", 1) + "]"), "duplicate task name"},
      {job("tasks: [" + task("a", 1, "minAvailable: 2") + "]"), "greater than its 1 replicas"},
      {job("minAvailable: 2, " + one), "m.yaml:5: Volcano would refuse this job: minAvailable 2 is greater"},
      {job("tasks: [" + task("a", 1, "dependsOn: {name: [a]}") + "]"), "cycle"},
      {job("tasks: [" + task("a", 1, "dependsOn: {name: [x]}") + "]"), "which is no task"},
      {job("plugins: {pytoch: []}, " + one), "there is no plugin"},
      {job("plugins: {mpi: []}, " + one), "master task"},
      {job("queue: root, " + one), "is the root"},
      {job("queue: x, " + one) + queue("y", ""), "does not exist"},
      {job("queue: x, " + one) + queue("x", "") + queue("y", "parent: x"), "is not a leaf"},
      {job("queue: x, " + one) + queue("x", "") + "status: {state: Closed}", "is not open"},
      {queue("x", "parent: y") + queue("y", "parent: x"), "cycle"},
      {job("tasks: [{" + pods(1, "resources: {requests: {memory: 1GB}}") + "}]"), "Kubernetes quantity"},
      {job("tasks: [{" + pods(1, "resources: {requests: {nvidia.com/gpu: 1}}") + "}]"), "needs a limit"},
      {object("kubeflow.org/v1", "PyTorchJob", "p", "pytorchReplicaSpecs: {Master: {" + pods(1) + "}}"),
       "no container named pytorch"},
      {object("batch/v1", "Job", "k", one), "there is no Node, Volcano Job"},
  };
  for (const auto& each : cases) {
    const Imported imported{each.first};
    INFO(each.first, imported.call.err);
    CHECK(imported.call.code == 2);
    CHECK(imported.call.complained(each.second));
    CHECK(imported.box.names() == Names{"m.yaml"});
  }
}

std::filesystem::path published_manifests() {
  const char* shared = std::getenv("FAIRWAY_SHARED");
  return std::filesystem::path{shared == nullptr ? FAIRWAY_SOURCE_DIR "/../shared" : shared} / "data/manifests";
}

TEST_CASE("published manifests import and run to their end" *
          doctest::skip(!std::filesystem::exists(published_manifests()))) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator{published_manifests()}) {
    if (entry.path().extension() != ".yaml") continue;
    ++files;
    const Sandbox box;
    const Invocation call = invoke_fairway({"import", entry.path(), "--duration", "10m", "-o", box.path("s.yaml")});
    INFO(entry.path().string(), call.err);
    REQUIRE(call.code == (entry.path().stem() == "volcano-invalid-min-available" ? 2 : 0));
    if (call.code != 0) continue;
    for (const AppRow& app : run_scenario(read_scenario_file(box.path("s.yaml"))).apps)
      CHECK(app.outcome == "finished");
  }
  CHECK(files >= 16);
}

}  // namespace
}  // namespace fairway::testing
