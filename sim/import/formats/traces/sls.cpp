// The jobs and nodes files of Hadoop's Scheduler Load Simulator.

#include "sim/import/formats/traces/sls.h"

#include <fmt/format.h>

#include <set>

#include "sim/import/assemble/cluster_choice.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/shaping/task_groups.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/app_reader.h"
#include "sim/scenario/reading/cluster_reader.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

Resources read_size(const YamlNode& record, const std::string& prefix, const Resources& usual, Findings& findings) {
  Resources size = usual;
  if (const auto memory = whole_at(record, prefix + "memory-mb", kMostMemoryMib)) size[kMemory] = *memory;
  if (const auto vcores = whole_at(record, prefix + "vcores", kMostCores)) size[kVcores] = size_of(0, *vcores).vcores();
  if (const auto gpus = whole_at(record, prefix + "yarn.io/gpu", kMostCores)) {
    findings.types.declare(ResourceTypes::kGpuName);
    size[kGpus] = size_of(0, 0, *gpus).gpus();
  }
  return size;
}

class SlsJobsImporter final : public Importer {
 public:
  explicit SlsJobsImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& job) { add_job(job); },
               {"job.tasks"},
               [&](std::string_view, const YamlNode& task) { add_task(task); }}
        .read(file);
  }

 private:
  void add_task(const YamlNode& task) {
    const auto start = whole_at(task, "container.start.ms");
    const auto end = whole_at(task, "container.end.ms");
    auto duration = whole_at(task, task.find("duration.ms") == nullptr ? "container.duration.ms" : "duration.ms");
    if (!duration && start && end && *end >= *start) duration = *end - *start;
    if (!duration)
      task.fail("a task needs 'container.duration.ms', or a 'container.start.ms' and a later 'container.end.ms'");
    const std::int64_t count = whole_at(task, "count", kMostTasksPerStage).value_or(1);
    if (count == 0) return;

    StageSpec like{name_at(task, "container.type", "map")};
    like.request.size = read_size(task, "container.", size_of(1024, 1), findings_);
    like.request.priority = static_cast<int>(whole_at(task, "container.priority", INT32_MAX).value_or(20));
    like.delay = whole_at(task, "container.request.delay").value_or(0);
    tasks_.add(like, {*duration, start.value_or(0), count});

    ImportNotes& notes = findings_.notes;
    notes.read("task", "", count);
    if (task.find("container.memory-mb") == nullptr)
      notes.assumed("task", "without a size: 1 GiB and 1 vcore, as in SLS", count);
    if (text_at(task, "container.execution.type") == "OPPORTUNISTIC")
      notes.assumed("opportunistic task", ": guaranteed", count);
    const std::string host = name_at(task, "container.host");
    if (!host.empty() && hosts_.insert(host).second) findings_.guessed_nodes.push_back(node_at(host, sls_node_size()));
  }

  void add_job(const YamlNode& job) {
    if (const auto nodes = whole_at(job, "num.nodes", ClusterReader::kMostNodes)) {
      const std::int64_t racks = std::max<std::int64_t>(1, whole_at(job, "num.racks").value_or(1));
      add_sls_nodes(*nodes, (*nodes + racks - 1) / racks, findings_.nodes);
      return findings_.notes.read("node", "", *nodes);
    }
    AppSpec app;
    Submission& submission = app.submission;
    app.submit = required_whole(job, "job.start.ms", "a job");
    app.stages = tasks_.take_stages();
    if (app.stages.empty()) return findings_.notes.skipped("job", "without tasks");
    if (const auto end = whole_at(job, "job.end.ms"); end > app.submit) app.recorded.end = end;
    submission.queue = name_at(job, "job.queue.name", submission.queue);
    submission.user = name_at(job, "job.user", "default");
    submission.master = Request{.size = read_size(job, "am.", size_of(1024, 1), findings_), .priority = 0};
    if (const std::string label = name_at(job, "job.label.expression"); !label.empty()) submission.label = label;

    const std::string name = name_at(job, "job.id", fmt::format("job-{}", findings_.apps.size()));
    const std::int64_t copies = whole_at(job, "job.count", kMostApps - findings_.apps.size()).value_or(1);
    for (std::int64_t copy = 0; copy < copies; ++copy) {
      submission.name = copies == 1 ? name : fmt::format("{}-{}", name, copy);
      findings_.add_app(app);
    }
    findings_.notes.read("job", "", copies);
  }

  Findings& findings_;
  TaskGroups tasks_;
  std::set<std::string> hosts_;
};

class SlsNodesImporter final : public Importer {
 public:
  explicit SlsNodesImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& rack) {
      for (const YamlNode* node : rack.require("nodes", "a rack").items())
        add(*node, name_at(rack, "rack", "default-rack"));
    }}.read(file);
  }

 private:
  void add(const YamlNode& record, const std::string& rack) {
    NodeSpec node = node_at(rack + "/" + record.require("node", "a node").name(),
                            read_size(record, "", sls_node_size(), findings_));
    if (record.find("memory-mb") == nullptr)
      findings_.notes.assumed("node", "without a size: 10 GiB and 10 vcores, as in SLS");
    const std::vector<std::string> labels = split_list(name_at(record, "labels"));
    if (labels.size() > 1)
      findings_.notes.skipped("label", "after a node's first: YARN allows one", std::ssize(labels) - 1);
    if (!labels.empty()) {
      node.label = strip_blanks(std::string_view{labels.front()}.substr(0, labels.front().find('(')));
      if (labels.front().find("=false") != std::string::npos) findings_.shared_labels.insert(node.label);
    }
    findings_.notes.read("node", "");
    findings_.nodes.push_back(std::move(node));
  }

  Findings& findings_;
};

}  // namespace

void add_sls_nodes(std::int64_t count, std::int64_t per_rack, std::vector<NodeSpec>& nodes) {
  for (std::int64_t first = 0; first < count; first += per_rack) {
    const std::string rack = fmt::format("rack{}", first / per_rack);
    add_node_group({.group = rack, .size = sls_node_size(), .rack = rack}, std::min(per_rack, count - first), nodes);
  }
}

Format sls_jobs_format() {
  return {"sls-jobs", "jobs of the Scheduler Load Simulator",
          [](std::string_view head) { return has_json_key(head, "job.tasks") || has_json_key(head, "job.start.ms"); },
          make_importer<SlsJobsImporter>};
}

Format sls_nodes_format() {
  return {"sls-nodes", "nodes of the Scheduler Load Simulator",
          [](std::string_view head) { return has_json_key(head, "nodes") && has_json_key(head, "node"); },
          make_importer<SlsNodesImporter>};
}

}  // namespace fairway
