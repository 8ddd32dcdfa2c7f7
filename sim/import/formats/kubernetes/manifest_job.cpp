#include "sim/import/formats/kubernetes/manifest_job.h"

#include <algorithm>

#include "sim/import/formats/kubernetes/manifest_pod.h"

namespace fairway {

ManifestJob::ManifestJob(const YamlNode& document) : origin{document.origin()} {
  Submission& submission = app.submission;
  submission.name = text_at(document, {"metadata", "name"}, text_at(document, {"metadata", "generateName"}));
  if (submission.name.empty()) document.fail("this job has no metadata.name");
  submission.user = text_at(document, {"metadata", "namespace"}, submission.user);
}

void ManifestJob::add_stage(const std::string& name, int replicas, const YamlNode& owner, ImportNotes& notes) {
  if (replicas == 0) return;
  Pod pod = read_pod(owner, notes);
  StageSpec& stage = app.stages.emplace_back();
  stage.name = name == "am" ? "am-task" : name;  // A scenario keeps "am" for the master.
  stage.count = replicas;
  stage.request.size = pod.size;
  stage.ports = std::move(pod.ports);
}

int ManifestJob::pods() const {
  int pods = 0;
  for (const StageSpec& stage : app.stages) pods += stage.count;
  return pods;
}

void ManifestJob::end_with(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto decider = std::ranges::find(app.stages, name, &StageSpec::name);
    if (decider == app.stages.end()) continue;
    for (StageSpec& stage : app.stages) stage.ends_with = static_cast<StageIndex>(decider - app.stages.begin());
    decider->ends_with.reset();
    return;
  }
}

void ManifestJob::set_rendezvous() {
  const auto is_server = [](const StageSpec& stage) { return (stage.role.empty() ? stage.name : stage.role) == "ps"; };
  app.rendezvous = !app.framework.empty() && pods() > 1 && std::ranges::none_of(app.stages, is_server);
}

}  // namespace fairway
