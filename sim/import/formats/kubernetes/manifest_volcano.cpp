#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scheduler/base/quantities.h"
#include "sim/import/formats/kubernetes/manifest_job.h"
#include "sim/import/formats/kubernetes/manifest_pod.h"
#include "sim/scenario/reading/cycles.h"

namespace fairway {
namespace {

constexpr std::size_t kMostTasks = 1000;
constexpr std::string_view kPlugins[] = {"env", "svc", "ssh", "pytorch", "tensorflow", "mpi", "ray", "hcclrank"};

struct Task {
  const YamlNode* node = nullptr;
  std::string name;
  int replicas = 0;
  int minimum = 0;
  std::vector<std::size_t> depends_on;
};

[[noreturn]] void refuse(const Origin& origin, const std::string& why, std::string fix = {}) {
  throw InputError{origin, "Volcano would refuse this job: " + why, std::move(fix)};
}

void link_dependencies(std::vector<Task>& tasks) {
  std::vector<Dependency> dependencies;
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const YamlField* names = find_path(*tasks[index].node, {"dependsOn", "name"});
    if (names == nullptr) continue;
    for (const std::string& name : names->names()) {
      const auto other = std::ranges::find(tasks, name, &Task::name);
      if (other == tasks.end())
        refuse(names->origin(), fmt::format("dependsOn names {}, which is no task", quote(name)));
      dependencies.emplace_back(index, tasks[index].depends_on.emplace_back(other - tasks.begin()));
    }
  }
  if (const auto cycle = find_cycle(dependencies, [&](std::size_t index) { return tasks[index].name; })) {
    refuse(tasks[cycle->first_member].node->origin(), "its tasks depend on each other in a cycle: " + cycle->text);
  }
}

std::vector<Task> read_tasks(const YamlNode& document) {
  std::vector<Task> tasks;
  for (const YamlNode* node : items_at(document, {"spec", "tasks"})) {
    if (tasks.size() == kMostTasks) node->fail(fmt::format("a job has more than the limit of {} tasks", kMostTasks));
    Task task{node, text_at(*node, {"name"}, fmt::format("default{}", tasks.size()))};
    task.replicas = count_at(*node, {"replicas"}).value_or(0);
    task.minimum = count_at(*node, {"minAvailable"}).value_or(task.replicas);
    if (std::ranges::find(tasks, task.name, &Task::name) != tasks.end()) {
      refuse(node->origin(), "duplicate task name " + quote(task.name));
    }
    if (task.minimum > task.replicas) {
      refuse(node->origin(), fmt::format("minAvailable {} of task {} is greater than its {} replicas", task.minimum,
                                         quote(task.name), task.replicas));
    }
    tasks.push_back(std::move(task));
  }
  if (tasks.empty()) refuse(document.origin(), "it has no tasks");
  link_dependencies(tasks);
  return tasks;
}

/// Flags as Go reads them: "--port=22", or "--port" and then "22".
std::map<std::string, std::string> plugin_flags(const YamlField& plugin) {
  std::map<std::string, std::string> flags;
  std::string awaiting;
  for (const std::string& word : plugin.names()) {
    const std::size_t start = word.find_first_not_of('-');
    if (start == 0 || start == std::string::npos) {
      flags[std::exchange(awaiting, {})] = word;
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      flags[word.substr(start, equals - start)] = word.substr(equals + 1);
    } else {
      awaiting = word.substr(start);
    }
  }
  return flags;
}

void apply_framework(const YamlField& plugin, ManifestJob& job, ImportNotes& notes) {
  AppSpec& app = job.app;
  app.framework = plugin.key;
  std::map<std::string, std::string> flags = plugin_flags(plugin);
  for (const char* role : {"master", "worker", "ps", "chief", "evaluator"}) {
    const std::string& name = flags.try_emplace(role, role).first->second;
    const auto stage = std::ranges::find(app.stages, name, &StageSpec::name);
    if (stage != app.stages.end() && name != role) stage->role = role;
  }
  if (app.framework == "mpi" && std::ranges::find(app.stages, flags["master"], &StageSpec::name) == app.stages.end()) {
    refuse(plugin.origin(), fmt::format("the mpi plugin's master task {} does not exist", quote(flags["master"])));
  }
  if (flags.contains("port")) {
    const std::int64_t port = parse_whole(flags["port"]).value_or(0);
    if (port < 1 || port > UINT16_MAX) plugin.fail("--port must be from 1 to 65535, not " + quote(flags["port"]));
    app.port = static_cast<int>(port);
  }
  if (flags["wait-master-enabled"] == "true")
    notes.skipped("job setting", "'--wait-master-enabled', which is not modelled");
}

void apply_plugins(const YamlNode& document, ManifestJob& job, ImportNotes& notes) {
  const YamlField* plugins = find_path(document, {"spec", "plugins"});
  if (plugins == nullptr) return;
  for (const YamlField& plugin : plugins->fields()) {
    if (std::ranges::find(kPlugins, plugin.key) == std::end(kPlugins)) {
      refuse(plugin.origin(), "there is no plugin " + quote(plugin.key),
             suggest(plugin.key, {std::begin(kPlugins), std::end(kPlugins)}));
    }
    if (plugin.key == "pytorch" || plugin.key == "tensorflow" || plugin.key == "mpi")
      apply_framework(plugin, job, notes);
  }
}

bool completes_job(const YamlNode& policy) {
  const auto is_completion = [](const YamlNode* event) { return event->text == "TaskCompleted"; };
  return text_at(policy, {"action"}) == "CompleteJob" &&
         (std::ranges::any_of(items_at(policy, {"event"}), is_completion) ||
          std::ranges::any_of(items_at(policy, {"events"}), is_completion));
}

void apply_policies(const YamlNode& document, const std::vector<Task>& tasks, ManifestJob& job, ImportNotes& notes) {
  auto ignored = std::ssize(items_at(document, {"spec", "policies"}));
  bool has_decider = false;
  for (const Task& task : tasks) {
    for (const YamlNode* policy : items_at(*task.node, {"policies"})) {
      if (completes_job(*policy) && !std::exchange(has_decider, true)) {
        job.end_with({task.name});
      } else {
        ++ignored;
      }
    }
  }
  if (ignored > 0) notes.skipped("job setting", "'policies', other than a task's that completes its job", ignored);
  for (const char* key : {"minSuccess", "maxRetry", "networkTopology"}) {
    if (find_path(document, {"spec", key}) != nullptr)
      notes.skipped("job setting", fmt::format("'{}', which is not modelled", key));
  }
}

/// Volcano creates a task's pods once those that it depends on run. They then run side by side, so only the order of
/// placement is kept, as priorities.
void apply_dependencies(const std::vector<Task>& tasks, int min_available, int sum_of_minimums, ManifestJob& job,
                        ImportNotes& notes) {
  if (std::ranges::all_of(tasks, [](const Task& task) { return task.depends_on.empty(); })) return;
  std::vector<int> depth(tasks.size());
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      for (const std::size_t earlier : tasks[index].depends_on) {
        changed |= depth[earlier] >= depth[index];
        depth[index] = std::max(depth[index], depth[earlier] + 1);
      }
    }
  }
  int created_at_once = 0;
  bool later_task_has_minimum = false;
  auto stage = job.app.stages.begin();
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    if (tasks[index].replicas > 0) (stage++)->request.priority += depth[index];
    if (depth[index] == 0) created_at_once += tasks[index].replicas;
    later_task_has_minimum |= depth[index] > 0 && tasks[index].minimum > 0;
  }
  notes.assumed("job", "with dependsOn: a task is placed after those that it depends on, and runs beside them");
  if (min_available > created_at_once || (min_available >= sum_of_minimums && later_task_has_minimum)) {
    notes.assumed(fmt::format(
        "job {} runs here, but would deadlock on Volcano: its gang of {} counts on pods that dependsOn creates "
        "only once the gang runs; set minAvailable to at most {}",
        quote(job.app.submission.name), min_available, std::max(1, std::min(created_at_once, sum_of_minimums - 1))));
  }
}

}  // namespace

ManifestJob read_volcano_job(const YamlNode& document, ImportNotes& notes) {
  ManifestJob job{document};
  job.app.submission.queue = text_at(document, {"spec", "queue"}, job.app.submission.queue);
  job.priority_class = text_at(document, {"spec", "priorityClassName"});

  const std::vector<Task> tasks = read_tasks(document);
  int sum_of_minimums = 0;
  for (const Task& task : tasks) {
    job.add_stage(task.name, task.replicas, *task.node, notes);
    sum_of_minimums += task.minimum;
  }
  int min_available = count_at(document, {"spec", "minAvailable"}).value_or(0);
  if (min_available > job.pods()) {
    refuse(
        find_path(document, {"spec", "minAvailable"})->origin(),
        fmt::format("minAvailable {} is greater than the total replicas of its tasks, {}", min_available, job.pods()));
  }
  if (min_available == 0) min_available = sum_of_minimums;
  if (min_available >= sum_of_minimums && min_available < job.pods() && tasks.size() > 1) {
    notes.assumed("job", "with a minAvailable for each task: any of its pods count towards the sum");
  }
  job.set_gang(min_available);
  apply_plugins(document, job, notes);
  apply_policies(document, tasks, job, notes);
  apply_dependencies(tasks, min_available, sum_of_minimums, job, notes);
  job.set_rendezvous();
  return job;
}

}  // namespace fairway
