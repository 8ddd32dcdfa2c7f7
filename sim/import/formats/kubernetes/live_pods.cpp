#include "sim/import/formats/kubernetes/live_pods.h"

#include <algorithm>

namespace fairway {
namespace {

std::string owner_of(const YamlNode& object, const ManifestJob& job) {
  const auto owners = items_at(object, {"metadata", "ownerReferences"});
  return owners.empty() ? "" : job.app.submission.user + "/" + text_at(*owners.front(), {"name"});
}

void keep_earlier(std::optional<Millis>& time, const std::optional<Millis>& other) {
  if (!time || (other && other < time)) time = other;
}

}  // namespace

void LivePods::read_pod_object(const YamlNode& object) {
  ManifestJob job{object};
  ImportNotes unheard;  // Controllers give every pod settings of which the scheduler knows nothing.
  Pod pod = read_pod(object, unheard);
  const std::string phase = text_at(object, {"status", "phase"});
  const bool has_ended = phase == "Succeeded" || phase == "Failed";
  const std::string group_name = text_at(object, {"metadata", "annotations", "scheduling.k8s.io/group-name"});
  const std::string node = text_at(object, {"spec", "nodeName"});
  const bool is_queued =
      !group_name.empty() || !job.local_queue.empty() || text_at(object, {"spec", "schedulerName"}) == "volcano";
  const std::string owner = owner_of(object, job);
  if (!is_queued && text_at(object, {"metadata", "labels", "batch.kubernetes.io/job-name"}).empty() &&
      text_at(object, {"metadata", "labels", "training.kubeflow.org/job-name"}).empty()) {
    if (has_ended || node.empty()) return notes_.skipped("pod", "outside any queue, and not running");
    nodes_.set_aside(node, pod.size);
    return notes_.assumed("pod", "outside any queue: its node is that much smaller");
  }

  Group& group = groups_[!group_name.empty() ? job.app.submission.user + "/" + group_name
                         : owner.empty()     ? job.key()
                                             : owner];
  if (group.owner.empty()) group.owner = owner;
  if (!group.of_pods) group.of_pods = job;
  ManifestJob& all = *group.of_pods;
  keep_earlier(all.created, job.created);
  if (!node.empty()) keep_earlier(all.app.recorded.start, time_at(object, {"status", "startTime"}));
  for (const YamlNode* container : items_at(object, {"status", "containerStatuses"})) {
    all.app.recorded.end = std::max(all.app.recorded.end, time_at(*container, {"state", "terminated", "finishedAt"}));
  }
  group.has_unfinished = group.has_unfinished || !has_ended;
  all.priority_class = text_at(object, {"spec", "priorityClassName"}, all.priority_class);
  if (const YamlField* priority = find_path(object, {"spec", "priority"});
      priority != nullptr && priority->text() != "0") {
    all.app.submission.priority = priority->whole(INT32_MIN, INT32_MAX);
  }
  notes_.read("pod", "");
  for (std::size_t stage = 0; stage < all.filters.size(); ++stage) {
    if (all.filters[stage] != pod.filter || all.app.stages[stage].request.size != pod.size) continue;
    ++all.app.stages[stage].count;
    return;
  }
  pod.ports.clear();
  all.add_pods(all.filters.empty() ? "pods" : "pods" + std::to_string(all.filters.size() + 1), 1, std::move(pod));
}

void LivePods::read_group(const YamlNode& object) {
  ManifestJob job{object};
  Group& group = groups_[job.key()];
  has_pod_groups_ = true;
  if (const std::string owner = owner_of(object, job); !owner.empty()) group.owner = owner;
  group.min_member = count_at(object, {"spec", "minMember"}).value_or(1);
  job.app.submission.queue = text_at(object, {"spec", "queue"}, job.app.submission.queue);
  job.priority_class = text_at(object, {"spec", "priorityClassName"});
  // A job that is not admitted has no pods yet.
  ImportNotes unheard;
  Resources size = to_resources(read_amounts(find_path(object, {"spec", "minResources"}), unheard));
  for (std::int64_t& amount : size.amounts) amount /= std::max(1, group.min_member);
  if (!size.is_zero() && text_at(object, {"status", "phase"}) != "Completed")
    job.add_pods("pods", std::max(1, group.min_member), {size});
  group.declared = std::move(job);
}

void LivePods::complete(std::vector<ManifestJob>& jobs) {
  std::map<std::string, std::size_t> places;
  for (std::size_t place = 0; place < jobs.size(); ++place) places[jobs[place].key()] = place;
  for (auto& [key, group] : groups_) {
    if (group.of_pods && group.has_unfinished) group.of_pods->app.recorded.end.reset();
    if (const auto owner = places.find(group.owner); owner != places.end()) {
      ManifestJob& job = jobs[owner->second];
      if (group.declared) job.app.submission.queue = group.declared->app.submission.queue;
      if (!group.of_pods) continue;
      keep_earlier(job.app.recorded.start, group.of_pods->app.recorded.start);
      if (!job.app.submission.priority) job.app.submission.priority = group.of_pods->app.submission.priority;
      if (!job.app.recorded.end) job.app.recorded.end = group.of_pods->app.recorded.end;
      continue;
    }
    ManifestJob job = group.of_pods ? *group.of_pods : *group.declared;
    const std::string& named = group.owner.empty() ? key : group.owner;
    job.app.submission.name = named.substr(named.find('/') + 1);
    if (group.declared) {
      job.app.submission.queue = group.declared->app.submission.queue;
      if (!group.declared->priority_class.empty()) job.priority_class = group.declared->priority_class;
      keep_earlier(job.created, group.declared->created);
    }
    job.set_gang(std::min(group.min_member, job.pods()));
    jobs.push_back(std::move(job));
  }
}

}  // namespace fairway
