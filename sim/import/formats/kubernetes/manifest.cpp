#include "sim/import/formats/kubernetes/manifest.h"

#include <fmt/format.h>

#include <map>

#include "scheduler/config/queues/queue_path.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/import/formats/kubernetes/live_pods.h"
#include "sim/import/formats/kubernetes/manifest_job.h"
#include "sim/import/formats/kubernetes/manifest_queues.h"
#include "sim/io/documents/yaml_reader.h"
#include "sim/scenario/config_files/volcano_config.h"

namespace fairway {
namespace {

constexpr const char* kVolcanoPolicy = "volcano";
constexpr Millis kDefaultDuration = 3'600'000;

class ManifestImporter final : public Importer {
 public:
  explicit ManifestImporter(Findings& findings) : findings_{findings}, queues_{findings} {}

  void read(InputFile& file) override {
    YamlReader reader{file.byte_stream(), file.path()};
    reader.stream_list("items", [&](const YamlNode& item) { read_item(item); });
    while (const YamlNode* document = reader.next_document()) read_object(*document);
    if (first_file_.empty()) first_file_ = file.path();
  }

  void finish() override {
    const bool is_live =
        !findings_.options.as_manifests &&
        (!pods_.empty() || std::ranges::any_of(jobs_, [](const ManifestJob& job) { return job.created.has_value(); }));
    choose_policy(is_live);
    if (is_live) pods_.complete(jobs_);
    nodes_.finish(jobs_);
    for (const ManifestJob& job : jobs_)
      now_ = std::max(
          {now_, job.created.value_or(0), job.app.recorded.start.value_or(0), job.app.recorded.end.value_or(0)});
    for (ManifestJob& job : jobs_) {
      if (is_live) findings_.bad_records.attempt("job", [&] { add(job, true); });
      if (!is_live) add(job, false);
    }
    if (findings_.policy == kVolcanoPolicy) return write_volcano_queues();
    queues_.write_settings();
    if (findings_.settings.entries().empty() && nodes_.empty()) {
      throw InputError{{first_file_}, "there is no Node, Volcano Job or Queue, PyTorchJob, TFJob or MPIJob to import"};
    }
    // Kubernetes counts every resource.
    findings_.settings.set("yarn.scheduler.capacity.resource-calculator",
                           "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
  }

 private:
  void choose_policy(bool is_live) {
    const bool is_volcanos = has_volcano_objects_ || pods_.has_pod_groups();
    const bool fits_volcano =
        findings_.policy == kVolcanoPolicy ||
        (!findings_.options.as_manifests && ((is_live && is_volcanos) || queues_.needs_volcano()));
    const std::string& given = findings_.options.policy;
    findings_.policy = (given.empty() ? fits_volcano : given == kVolcanoPolicy) ? kVolcanoPolicy : "hdrf";
  }

  void write_volcano_queues() {
    Properties& settings = findings_.settings;
    const auto is_conf = [](const auto& entry) { return entry.first.starts_with("volcano."); };
    if (std::ranges::none_of(settings.entries(), is_conf)) {
      findings_.notes.assumed("Volcano's installed actions and plugins: add volcano-scheduler.conf or its ConfigMap");
    }
    settings.override_with(volcano_queues_.properties());
    for (const std::string& path : used_queues_) list_queue(settings, path);
    if (!lists_queues(settings)) list_queue(settings, "root.default");
  }

  /// An object of a live cluster's list is one record among many.
  void read_item(const YamlNode& object) {
    if (!object.is_map() || find_path(object, {"metadata", "creationTimestamp"}) == nullptr) return read_object(object);
    findings_.bad_records.attempt("object", [&] { read_object(object); });
  }

  void read_plain_job(const YamlNode& object) {
    ManifestJob& job = jobs_.emplace_back(object);
    job.add_stage("pods", count_at(object, {"spec", "parallelism"}).value_or(1), *object.require("spec", "a Job").value,
                  findings_.notes);
    job.set_gang(job.pods());
    if (!job.app.recorded.start) job.app.recorded.start = time_at(object, {"status", "startTime"});
  }

  /// False for an object that is not about nodes, pods, quotas or the scheduler.
  bool read_cluster_object(const YamlNode& object, const std::string& group, const std::string& kind) {
    const Warn note = [&](const Diagnostic& warning) { findings_.notes.skipped("", warning.cause); };
    if (group == "v1" && kind == "Node") {
      nodes_.read(object);
      for (const YamlNode* condition : items_at(object, {"status", "conditions"}))
        now_ = std::max(now_, time_at(*condition, {"lastHeartbeatTime"}).value_or(0));
    } else if (group == "v1" && kind == "Pod" && !findings_.options.as_manifests) {
      pods_.read_pod_object(object);
    } else if (group == "scheduling.volcano.sh" && kind == "PodGroup" && !findings_.options.as_manifests) {
      pods_.read_group(object);
    } else if (group == "kueue.x-k8s.io" && kind == "ClusterQueue") {
      queues_.read_cluster_queue(object);
    } else if (group == "kueue.x-k8s.io" && kind == "LocalQueue") {
      const std::string name = text_at(object, {"metadata", "name"});
      cluster_queues_[name] = cluster_queues_[text_at(object, {"metadata", "namespace"}) + "/" + name] =
          text_at(object, {"spec", "clusterQueue"});
    } else if (const auto conf = kind == "ConfigMap" ? read_volcano_config_map(object, note) : std::nullopt) {
      findings_.settings.override_with(*conf);
      findings_.policy = kVolcanoPolicy;
    } else {
      return false;
    }
    return true;
  }

  /// What still ran when the objects were listed ends then, and what waited runs for --duration.
  Millis run_time(ManifestJob& job, bool is_live) {
    RecordedTimes& times = job.app.recorded;
    if (is_live) job.app.submit = job.created.value_or(now_);
    if (!is_live) times = {};
    if (times.end && !times.start) times.start = job.app.submit;
    if (!times.start) {
      if (!findings_.options.duration) {
        findings_.notes.assumed(
            is_live ? "a job that had not started runs for 1h; --duration changes that"
                    : "each job runs for 1h, since manifests give no run time; --duration changes that");
      }
      return findings_.options.duration.value_or(kDefaultDuration);
    }
    times.start = std::max(*times.start, job.app.submit);
    if (times.end) times.end = std::max(times.start, times.end);
    if (!times.end) findings_.notes.assumed("job", "still running: it ends where the record does");
    return std::max<Millis>(1000, times.end.value_or(now_) - *times.start);
  }

  void read_object(const YamlNode& object) {
    if (object.is_null()) return;
    const std::string kind = text_at(object, {"kind"});
    const std::string version = text_at(object, {"apiVersion"});
    const std::string group = version.substr(0, version.find('/'));
    if (kind.empty() || version.empty()) object.fail("a Kubernetes object needs both 'apiVersion' and 'kind'");

    ImportNotes& notes = findings_.notes;
    const YamlField* suspend = find_path(object, {"spec", "runPolicy", "suspend"});
    // Kueue holds a job back by suspending it.
    const bool is_kueues = find_path(object, {"metadata", "labels", "kueue.x-k8s.io/queue-name"}) != nullptr;
    has_volcano_objects_ = has_volcano_objects_ || group.ends_with(".volcano.sh");
    if (kind.ends_with("List")) {
      for (const YamlNode* item : items_at(object, {"items"})) read_object(*item);
    } else if (suspend != nullptr && suspend->flag() && !is_kueues) {
      notes.skipped("job", "suspended");
    } else if (group == "batch.volcano.sh" && kind == "Job") {
      jobs_.push_back(read_volcano_job(object, notes));
    } else if (group == "kubeflow.org" && is_kubeflow_job(kind)) {
      jobs_.push_back(read_kubeflow_job(object, kind, notes));
    } else if (group == "scheduling.volcano.sh" && kind == "Queue") {
      queues_.read(object);
      volcano_queues_.add(object);
    } else if (group == "batch" && kind == "Job" && is_kueues) {
      read_plain_job(object);
    } else if (group == "scheduling.k8s.io" && kind == "PriorityClass") {
      priorities_[text_at(object, {"metadata", "name"})] =
          static_cast<int>(object.require("value", "a PriorityClass").whole(INT32_MIN, INT32_MAX));
      if (text_at(object, {"globalDefault"}) == "true") default_class_ = text_at(object, {"metadata", "name"});
    } else if (!read_cluster_object(object, group, kind)) {
      notes.skipped("object", fmt::format("of kind {} in {}", quote(kind), quote(version)));
    }
  }

  void add(ManifestJob& job, bool is_live) {
    AppSpec& app = job.app;
    for (const std::string& name : {job.local_queue, app.submission.user + "/" + job.local_queue}) {
      if (const auto queue = cluster_queues_.find(name); queue != cluster_queues_.end())
        app.submission.queue = queue->second;
    }
    if (job.priority_class.empty()) job.priority_class = default_class_;
    app.submission.queue = queues_.admit(app.submission.queue, job.origin);
    if (app.stages.empty()) return findings_.notes.skipped("job", "without replicas");
    used_queues_.insert(app.submission.queue);
    if (const auto priority = priorities_.find(job.priority_class); priority != priorities_.end()) {
      app.submission.priority = priority->second;
      if (findings_.policy != kVolcanoPolicy)
        findings_.settings.set("yarn.cluster.max-application-priority", std::to_string(INT32_MAX));
    } else if (!job.priority_class.empty() && !app.submission.priority) {
      findings_.notes.skipped("job setting",
                              fmt::format("priority class {}, whose manifest is not here", quote(job.priority_class)));
    }
    const Millis duration = run_time(job, is_live);
    for (StageSpec& stage : app.stages) {
      stage.duration = duration;
      if (stage.request.size.gpus() > 0) findings_.types.declare(ResourceTypes::kGpuName);
    }
    findings_.add_app(app);
    findings_.notes.read("job", "");
  }

  Findings& findings_;
  ManifestQueues queues_;
  VolcanoQueues volcano_queues_;
  ClusterNodes nodes_{findings_};
  LivePods pods_{nodes_, findings_.notes};
  std::vector<ManifestJob> jobs_;
  std::map<std::string, std::string> cluster_queues_;  ///< By Kueue's LocalQueue, with and without its namespace.
  std::set<std::string> used_queues_;
  std::string default_class_;
  bool has_volcano_objects_ = false;
  Millis now_ = 0;  ///< The latest time in any object.
  std::map<std::string, int> priorities_;
  std::string first_file_;
};

bool is_manifest(std::string_view head) {
  return head.find("apiVersion") != std::string_view::npos && head.find("kind") != std::string_view::npos;
}

}  // namespace

Format manifest_format() {
  return {"manifest", "Kubernetes objects: Nodes, Pods, and the jobs and queues of Volcano, Kueue and Kubeflow",
          is_manifest, make_importer<ManifestImporter>};
}

}  // namespace fairway
