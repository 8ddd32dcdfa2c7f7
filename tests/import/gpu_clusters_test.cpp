#include <fmt/format.h>

#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

constexpr const char* kSnapshot = R"(apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: cpu, creationTimestamp: "2024-01-01T00:00:00Z"}, status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}}
- apiVersion: v1
  kind: Node
  metadata: {name: gpu, creationTimestamp: "2024-01-01T00:00:00Z", labels: {nvidia.com/gpu.product: H100}}
  spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
  status: {allocatable: {cpu: 63500m, memory: 512Gi, nvidia.com/gpu: 8}, conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2024-03-01T12:00:00Z"}]}
- {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: lab}, spec: {weight: 2, priority: 1, deserved: {nvidia.com/gpu: 4}, guarantee: {resource: {nvidia.com/gpu: 4}}}}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {name: first, namespace: ann, creationTimestamp: "2024-03-01T10:00:00Z"}
  spec: {queue: lab, minMember: 1}
- apiVersion: v1
  kind: Pod
  metadata: {name: first-0, namespace: ann, creationTimestamp: "2024-03-01T10:00:01Z", annotations: {scheduling.k8s.io/group-name: first}}
  spec: {nodeName: gpu, tolerations: [{operator: Exists}], containers: [{resources: {limits: {cpu: 8, nvidia.com/gpu: 8}}}]}
  status: {phase: Running, startTime: "2024-03-01T10:00:02Z"}
- apiVersion: v1
  kind: Pod
  metadata: {name: agent, namespace: kube-system, creationTimestamp: "2024-01-01T00:00:00Z"}
  spec: {nodeName: cpu, containers: [{resources: {requests: {cpu: 1, memory: 4Gi}}}]}
  status: {phase: Running}
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: second, namespace: bo, creationTimestamp: "2024-03-01T11:00:00Z"}
  spec:
    queue: lab
    tasks: [{replicas: 2, template: {spec: {tolerations: [{key: nvidia.com/gpu, operator: Exists}], containers: [{resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}]}}}]
)";

TEST_CASE("a live cluster's objects become a Volcano scenario with their times, pools and quotas") {
  const Conversion result{{kSnapshot}};
  const Scenario scenario = result.scenario();
  CHECK(scenario.policy == "volcano");
  CHECK(scenario.nodes.at(0).size.memory_mib() == 60 * 1024);
  CHECK(scenario.nodes.at(1).label == "gpu");
  CHECK(scenario.shared_labels.empty());
  result.check_wrote("guarantee.gpus: 4");
  CHECK(result.app(0).stages.at(0).duration == 7'198'000);
  CHECK(result.app(1).submit == 3'600'000);
  CHECK(result.app(1).stages.at(0).request.label == "gpu");
  CHECK(invoke_fairway({"why", result.path(), "second", "--no-fixes"}).printed("pending for 1h"));
  CHECK(Conversion{{kSnapshot}, {"--as-manifests"}}.scenario().policy == "hdrf");
  CHECK(invoke_fairway({"run", Conversion{{kSnapshot}, {"--policy", "hdrf"}}.path()}).printed("2 finished"));
}

TEST_CASE("a Kueue job never starts beyond its quota, and may borrow within its cohort") {
  const auto outcome = [](const std::string& cohort) {
    std::string objects;
    for (const char* name : {"a", "b"}) {
      objects += fmt::format(
          "{{apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {{name: {}}}, spec: {{{} "
          "resourceGroups: "
          "[{{flavors: [{{resources: [{{name: nvidia.com/a100, nominalQuota: 8}}]}}]}}]}}}}\n---\n",
          name, cohort);
    }
    objects +=
        "{apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: a}}\n---\n"
        "{apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: team}}, spec: "
        "{parallelism: 2, "
        "template: {spec: {containers: [{resources: {limits: {nvidia.com/a100: 8}}}]}}}}\n";
    return invoke_fairway({"run", Conversion{{objects}}.path()});
  };
  CHECK(outcome("").printed("its gang needs 0 MiB, 0 vcores, 16 GPUs at once, and the maximum of root.a is"));
  CHECK(outcome("cohort: all,").printed("1 finished"));
}

TEST_CASE("Slurm's jobs are gangs in their accounts' queues, on sinfo's nodes") {
  const Conversion result{
      {"JobID|User|Account|Submit|Start|End|Elapsed|Timelimit|AllocTRES|ReqTRES\n"
       "7|ann|vision|2024-03-01T10:00:00|2024-03-01T10:00:05|2024-03-01T12:00:05|02:00:00|1-00:00:00|cpu=32,gres/"
       "gpu:a100=8,gres/gpu=8,mem=256G,node=2|\n"
       "7.batch||vision|2024-03-01T10:00:05|2024-03-01T10:00:05|2024-03-01T12:00:05|02:00:00||cpu=16|\n"
       "8|bo|speech|2024-03-01T11:00:00|Unknown|Unknown|00:00:00|04:00:00||cpu=4,gres/gpu=1,mem=8G,node=1\n",
       "NODELIST|CPUS|MEMORY|GRES\ngpu[08-09],big|64|512000|gpu:a100:4(S:0-1)\nbig|64|512000|gpu:a100:4(S:0,1)\n"}};
  REQUIRE(result.scenario().nodes.size() == 3);
  CHECK(result.scenario().nodes[1].name == "gpu09");
  CHECK(result.app(0).submission.gang_size == 2);
  CHECK(result.app(0).stages.at(0).request.size == Resources::of(131'072, 16, 4));
  CHECK(result.app(1).submission.queue == "speech");
  CHECK(result.app(1).stages.at(0).duration == 14'400'000);
}

TEST_CASE("a trace's columns are known by their titles, or named") {
  const AppSpec helios =
      Conversion{{"job_id,user,vc,gpu_num,cpu_num,node_num,state,submit_time,start_time,end_time,duration,queue\n"
                  "1,u1,vcA,16,64,2,COMPLETED,2020-05-01 00:00:00,2020-05-01 00:00:10,2020-05-01 00:10:10,600,10\n"}}
          .app();
  CHECK(helios.submission.queue == "vcA");
  CHECK(helios.stages.at(0).request.size.gpus() == 8);
  const AppSpec named = Conversion{
      {"at;secs;cards\n5;60;16\n"},
      {"--column", "submit=at", "--column", "duration=secs", "--column",
       "gpus=cards"}}.app();
  CHECK(named.stages.at(0).count == 2);
  CHECK(named.stages.at(0).duration == 60'000);
}

TEST_CASE("a table of jobs may have titles in capitals, and a spreadsheet's days are not taken for seconds") {
  const std::string titles = "JOBID|SUBMIT|START|END|ALLOCTRES\n";
  const Conversion dated{{titles + "7|2024-03-01T10:00:00|2024-03-01T10:01:00|2024-03-01T11:01:00|cpu=4,gres/gpu=2\n"}};
  CHECK(dated.app().stages.at(0).duration == 3'600'000);
  Conversion{{titles + "7|45352.416667|45352.417361|45352.459028|cpu=4\n"}}.check_refused({"count of days"});
}

}  // namespace
}  // namespace fairway::testing
