#include "sim/import/formats/kubernetes/manifest_job.h"

#include <algorithm>

#include "sim/import/formats/kubernetes/manifest_pod.h"
#include "sim/io/text/text.h"

namespace fairway {

ManifestJob::ManifestJob(const YamlNode& document) : origin{document.origin()} {
  Submission& submission = app.submission;
  submission.name = text_at(document, {"metadata", "name"}, text_at(document, {"metadata", "generateName"}));
  if (submission.name.empty()) document.fail("this job has no metadata.name");
  submission.user = text_at(document, {"metadata", "namespace"}, submission.user);
  submission.queue =
      text_at(document, {"metadata", "annotations", "scheduling.volcano.sh/queue-name"}, submission.queue);
  local_queue = text_at(document, {"metadata", "labels", "kueue.x-k8s.io/queue-name"});
  created = time_at(document, {"metadata", "creationTimestamp"});
  app.recorded.end = time_at(document, {"status", "completionTime"});
  // Volcano calls a phase its status, and the others its type.
  for (const YamlNode* condition : items_at(document, {"status", "conditions"})) {
    const std::string status = text_at(*condition, {"status"});
    const std::string phase = text_at(*condition, {"type"}, status);
    const std::optional<Millis> at = time_at(*condition, {"lastTransitionTime"});
    if (status == "False") continue;
    if ((phase == "Running" || phase == "Scheduled") && !app.recorded.start) app.recorded.start = at;
    if (std::ranges::count(split_list("Completed,Complete,Succeeded,Failed,Aborted,Terminated"), phase) > 0)
      app.recorded.end = at;
  }
}

void ManifestJob::add_stage(const std::string& name, int replicas, const YamlNode& owner, ImportNotes& notes) {
  if (replicas == 0) return;
  const YamlField* pod = find_path(owner, {"template"});
  add_pods(name, replicas, read_pod(pod == nullptr ? owner : *pod->value, notes));
  if (priority_class.empty()) priority_class = text_at(owner, {"template", "spec", "priorityClassName"});
}

void ManifestJob::add_pods(const std::string& name, int count, Pod pod) {
  filters.push_back(std::move(pod.filter));
  StageSpec& stage = app.stages.emplace_back();
  stage.name = name == "am" ? "am-task" : name;  // A scenario keeps "am" for the master.
  stage.count = count;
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
