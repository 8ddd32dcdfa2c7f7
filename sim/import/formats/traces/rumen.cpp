// Rumen's traces of MapReduce job histories.

#include <algorithm>
#include <set>

#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/shaping/task_groups.h"

namespace fairway {
namespace {

class RumenImporter final : public Importer {
 public:
  explicit RumenImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& job) { add_job(job); },
               {"mapTasks", "reduceTasks", "otherTasks"},
               [&](std::string_view list, const YamlNode& task) { add_task(list, task); }}
        .read(file);
  }

 private:
  struct Attempt {
    Millis start = 0;
    Millis end = 0;
  };

  /// Keeps the attempt that succeeded, or else the last.
  void add_task(std::string_view list, const YamlNode& task) {
    if (list == "otherTasks") return;  // Set-up and clean-up, which the master does.
    std::optional<Attempt> kept;
    bool has_succeeded = false;
    const auto attempts = items_at(task, "attempts");
    for (const YamlNode* attempt : attempts) {
      const auto start = whole_at(*attempt, "startTime");
      const auto end = whole_at(*attempt, "finishTime");
      if (has_succeeded || !start || !end || *start == 0 || *end < *start) continue;
      kept = {*start, *end};
      has_succeeded = text_at(*attempt, "result") == "SUCCESS";
      if (const std::string host = name_at(*attempt, "hostName"); !host.empty()) hosts_.insert(host);
    }
    if (!kept) return findings_.notes.skipped("task", "that never ran");
    findings_.notes.skipped("attempt", "that failed or lost to another", std::ssize(attempts) - 1);
    findings_.notes.read("task", "");
    (list == "mapTasks" ? maps_ : reduces_).push_back(*kept);
  }

  /// `jobMapMB` is often the heap, so the job's properties come first.
  static Resources task_size(const YamlNode& job, const std::string& kind, std::string_view summary_key) {
    const YamlNode& properties = child_at(job, "jobProperties");
    const auto memory = whole_at(properties, "mapreduce." + kind + ".memory.mb", kMostMemoryMib);
    return size_of(
        memory.value_or(std::max<std::int64_t>(1024, whole_at(job, summary_key, kMostMemoryMib).value_or(0))),
        whole_at(properties, "mapreduce." + kind + ".cpu.vcores", kMostCores).value_or(1));
  }

  /// Returns when the first task started and the last ended.
  Attempt add_stages(const YamlNode& job, AppSpec& app) {
    TaskGroups groups;
    Attempt all{kForever, 0};
    const StageSpec map{"map", {task_size(job, "map", "jobMapMB"), 20}};
    for (const Attempt& task : std::exchange(maps_, {})) {
      groups.add(map, {task.end - task.start, task.start});
      all = {std::min(all.start, task.start), std::max(all.end, task.end)};
    }
    // The time that a reducer spent waiting for the maps belongs to the old schedule.
    const Millis maps_end = all.end;
    const StageSpec reduce{"reduce", {task_size(job, "reduce", "jobReduceMB"), 10}};
    for (const Attempt& task : std::exchange(reduces_, {})) {
      if (task.start < maps_end)
        findings_.notes.assumed("reducer", "that started early: only the time after the maps counts");
      groups.add(reduce, {std::max<Millis>(1, task.end - std::max(task.start, maps_end)), task.start});
      all = {std::min(all.start, task.start), std::max(all.end, task.end)};
    }
    app.stages = groups.take_stages();
    return all;
  }

  void add_job(const YamlNode& job) {
    AppSpec app;
    Submission& submission = app.submission;
    submission.name = job.require("jobID", "a job").name();
    const Attempt tasks = add_stages(job, app);
    if (app.stages.empty()) return findings_.notes.skipped("job", "without a task that ran");
    app.submit = required_whole(job, "submitTime", "a job");
    submission.queue = name_at(job, "queue", submission.queue);
    submission.user = name_at(job, "user", submission.user);
    const YamlNode& properties = child_at(job, "jobProperties");
    submission.master =
        master_of(whole_at(properties, "yarn.app.mapreduce.am.resource.mb", kMostMemoryMib).value_or(1536),
                  whole_at(properties, "yarn.app.mapreduce.am.resource.cpu-vcores", kMostCores).value_or(1));
    if (const auto launch = whole_at(job, "launchTime"); launch && *launch >= app.submit) {
      app.recorded.start = launch;
      app.master_startup = std::max<Millis>(0, tasks.start - *launch);
    }
    if (const auto finish = whole_at(job, "finishTime"); finish && *finish >= app.recorded.start.value_or(app.submit)) {
      app.recorded.end = finish;
      app.master_linger = std::max<Millis>(0, *finish - tasks.end);
    }
    const Resources node =
        size_of(whole_at(properties, "yarn.nodemanager.resource.memory-mb", kMostMemoryMib).value_or(8192),
                whole_at(properties, "yarn.nodemanager.resource.cpu-vcores", kMostCores).value_or(8));
    for (const std::string& host : std::exchange(hosts_, {})) {
      if (known_hosts_.insert(host).second) findings_.guessed_nodes.push_back(node_at(host, node));
    }
    findings_.notes.read("job", "");
    findings_.add_app(app, {.has_unique_id = true});
  }

  Findings& findings_;
  std::vector<Attempt> maps_;
  std::vector<Attempt> reduces_;
  std::set<std::string> hosts_;
  std::set<std::string> known_hosts_;
};

}  // namespace

Format rumen_format() {
  return {"rumen", "a Rumen trace of MapReduce jobs",
          [](std::string_view head) { return has_json_key(head, "jobID") || has_json_key(head, "mapTasks"); },
          make_importer<RumenImporter>};
}

}  // namespace fairway
