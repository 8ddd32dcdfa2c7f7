#include "sim/import/formats/kubernetes/manifest.h"

#include <fmt/format.h>

#include <map>

#include "sim/import/formats/kubernetes/manifest_job.h"
#include "sim/import/formats/kubernetes/manifest_queues.h"
#include "sim/io/documents/yaml_reader.h"

namespace fairway {
namespace {

constexpr Millis kDefaultDuration = 3'600'000;

class ManifestImporter final : public Importer {
 public:
  explicit ManifestImporter(Findings& findings) : findings_{findings}, queues_{findings} {}

  void read(InputFile& file) override {
    YamlReader reader{file.byte_stream(), file.path()};
    while (const YamlNode* document = reader.next_document()) read_object(*document);
    if (first_file_.empty()) first_file_ = file.path();
  }

  void finish() override {
    for (ManifestJob& job : jobs_) add(job);
    queues_.write_settings();
    if (findings_.settings.entries().empty()) {
      throw InputError{{first_file_}, "there is no Volcano Job or Queue, PyTorchJob, TFJob or MPIJob to import"};
    }
    findings_.policy = "hdrf";
    // Kubernetes counts every resource.
    findings_.settings.set("yarn.scheduler.capacity.resource-calculator",
                           "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    if (!jobs_.empty() && !findings_.options.duration) {
      findings_.notes.assumed("each job runs for 1h, since manifests give no run time; --duration changes that");
    }
  }

 private:
  void read_object(const YamlNode& object) {
    if (object.is_null()) return;
    const std::string kind = text_at(object, {"kind"});
    const std::string version = text_at(object, {"apiVersion"});
    const std::string group = version.substr(0, version.find('/'));
    if (kind.empty() || version.empty()) object.fail("a Kubernetes object needs both 'apiVersion' and 'kind'");

    ImportNotes& notes = findings_.notes;
    const YamlField* suspend = find_path(object, {"spec", "runPolicy", "suspend"});
    if (kind.ends_with("List")) {
      for (const YamlNode* item : items_at(object, {"items"})) read_object(*item);
    } else if (suspend != nullptr && suspend->flag()) {
      notes.skipped("job", "suspended");
    } else if (group == "batch.volcano.sh" && kind == "Job") {
      jobs_.push_back(read_volcano_job(object, notes));
    } else if (group == "kubeflow.org" && is_kubeflow_job(kind)) {
      jobs_.push_back(read_kubeflow_job(object, kind, notes));
    } else if (group == "scheduling.volcano.sh" && kind == "Queue") {
      queues_.read(object);
    } else if (group == "scheduling.k8s.io" && kind == "PriorityClass") {
      priorities_[text_at(object, {"metadata", "name"})] =
          static_cast<int>(object.require("value", "a PriorityClass").whole(INT32_MIN, INT32_MAX));
    } else {
      notes.skipped("object", fmt::format("of kind {} in {}", quote(kind), quote(version)));
    }
  }

  void add(ManifestJob& job) {
    AppSpec& app = job.app;
    app.submission.queue = queues_.admit(app.submission.queue, job.origin);
    if (app.stages.empty()) return findings_.notes.skipped("job", "without replicas");
    if (const auto priority = priorities_.find(job.priority_class); priority != priorities_.end()) {
      app.submission.priority = priority->second;
      findings_.settings.set("yarn.cluster.max-application-priority", std::to_string(INT32_MAX));
    } else if (!job.priority_class.empty()) {
      findings_.notes.skipped("job setting",
                              fmt::format("priority class {}, whose manifest is not here", quote(job.priority_class)));
    }
    for (StageSpec& stage : app.stages) {
      stage.duration = findings_.options.duration.value_or(kDefaultDuration);
      if (stage.request.size.gpus() > 0) findings_.types.declare(ResourceTypes::kGpuName);
    }
    findings_.add_app(app);
    findings_.notes.read("job", "");
  }

  Findings& findings_;
  ManifestQueues queues_;
  std::vector<ManifestJob> jobs_;
  std::map<std::string, int> priorities_;
  std::string first_file_;
};

bool is_manifest(std::string_view head) {
  return head.find("apiVersion") != std::string_view::npos && head.find("kind") != std::string_view::npos;
}

}  // namespace

Format manifest_format() {
  return {"manifest", "Volcano Jobs and Queues; Kubeflow PyTorchJob, TFJob and MPIJob", is_manifest,
          make_importer<ManifestImporter>};
}

}  // namespace fairway
