#include <fmt/format.h>

#include <algorithm>

#include "sim/import/formats/kubernetes/manifest_job.h"
#include "sim/import/formats/kubernetes/manifest_pod.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

struct Kind {
  std::string_view name;
  std::string_view framework;  ///< Also the name of the container that must be there, except for MPI.
  std::string_view role_map;
  std::string_view roles;
  std::string_view port_name;
};

constexpr Kind kKinds[] = {
    {"PyTorchJob", "pytorch", "pytorchReplicaSpecs", "master, worker", "pytorchjob-port"},
    {"TFJob", "tensorflow", "tfReplicaSpecs", "chief, master, ps, worker, evaluator", "tfjob-port"},
    {"MPIJob", "mpi", "mpiReplicaSpecs", "launcher, worker", ""},
};

[[noreturn]] void refuse_kubeflow(const Origin& origin, const std::string& why) {
  throw InputError{origin, "Kubeflow would refuse this job: " + why};
}

/// Kubeflow knows the framework's container and port by their names.
void read_port(const Kind& kind, const YamlField& role, AppSpec& app) {
  const auto containers = items_at(*role.value, {"template", "spec", "containers"});
  const auto own = std::ranges::find_if(
      containers, [&](const YamlNode* each) { return text_at(*each, {"name"}) == kind.framework; });
  if (own == containers.end())
    refuse_kubeflow(role.origin(), fmt::format("{} has no container named {}", role.key, kind.framework));
  for (const YamlNode* port : items_at(**own, {"ports"})) {
    if (text_at(*port, {"name"}) != kind.port_name || (app.port != 0 && lower_case(role.key) != "master")) continue;
    app.port = static_cast<int>(port->require("containerPort", "a port").whole(1, UINT16_MAX));
  }
}

void read_roles(const Kind& kind, const YamlNode& document, ManifestJob& job, ImportNotes& notes) {
  const YamlField* roles = find_path(document, {"spec", kind.role_map});
  if (roles == nullptr) refuse_kubeflow(document.origin(), fmt::format("it has no spec.{}", kind.role_map));
  std::vector<std::string> unused = split_list(kind.roles);
  int leaders = 0;
  for (const YamlField& role : roles->fields()) {
    const std::string name = lower_case(role.key);
    if (std::erase(unused, name) == 0) {
      refuse_kubeflow(role.origin(),
                      fmt::format("{} is repeated, or is none of the roles {}", quote(role.key), kind.roles));
    }
    const bool is_mpi_worker = kind.framework == "mpi" && name == "worker";
    const int replicas = count_at(*role.value, {"replicas"}).value_or(is_mpi_worker ? 0 : 1);
    if (name == "master" || name == "chief" || name == "launcher") leaders += replicas;
    if (leaders > 1) refuse_kubeflow(role.origin(), "it may have only one master, chief or launcher");
    job.add_stage(name, replicas, *role.value, notes);
    if (!kind.port_name.empty()) read_port(kind, role, job.app);
  }
  if (kind.framework == "mpi" && leaders == 0) refuse_kubeflow(roles->origin(), "it has no Launcher");
}

void note_unmodelled(const YamlNode& document, ImportNotes& notes) {
  const auto skip = [&](const YamlField* field) {
    if (field != nullptr) notes.skipped("job setting", fmt::format("'{}', which is not modelled", field->key));
  };
  for (const char* key :
       {"elasticPolicy", "nprocPerNode", "launcherCreationPolicy", "runLauncherAsWorker", "enableDynamicWorker"}) {
    skip(find_path(document, {"spec", key}));
  }
  for (const char* key : {"activeDeadlineSeconds", "backoffLimit"})
    skip(find_path(document, {"spec", "runPolicy", key}));
}

}  // namespace

bool is_kubeflow_job(std::string_view kind) { return std::ranges::find(kKinds, kind, &Kind::name) != std::end(kKinds); }

ManifestJob read_kubeflow_job(const YamlNode& document, std::string_view kind_name, ImportNotes& notes) {
  const Kind& kind = *std::ranges::find(kKinds, kind_name, &Kind::name);
  ManifestJob job{document};
  job.app.framework = kind.framework;
  job.app.submission.queue =
      text_at(document, {"spec", "runPolicy", "schedulingPolicy", "queue"}, job.app.submission.queue);
  job.priority_class = text_at(document, {"spec", "runPolicy", "schedulingPolicy", "priorityClass"});
  read_roles(kind, document, job, notes);
  job.end_with({"launcher", "chief", "master", "worker"});

  const int min_available = count_at(document, {"spec", "runPolicy", "schedulingPolicy", "minAvailable"}).value_or(0);
  if (min_available > job.pods()) {
    document.fail(fmt::format("this job could never start: minAvailable {} is greater than its {} pods", min_available,
                              job.pods()));
  }
  job.set_gang(min_available == 0 ? job.pods() : min_available);
  if (find_path(document, {"spec", "elasticPolicy"}) == nullptr) job.set_rendezvous();

  notes.assumed("Kubeflow's operator forms gangs, as it does when it is started with a gang scheduler");
  const bool has_servers = kind.framework == "mpi" || std::ranges::count(job.app.stages, "ps", &StageSpec::name) > 0;
  if (has_servers && text_at(document, {"spec", "runPolicy", "cleanPodPolicy"}, "None") == "None") {
    notes.assumed("job", "without a cleanPodPolicy: its servers end with it, though Kubeflow leaves them running");
  }
  note_unmodelled(document, notes);
  return job;
}

}  // namespace fairway
