#include "sim/training/launch_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/io/text/text.h"
#include "sim/training/loopback.h"

namespace fairway {
namespace {

std::string role_of(const StageSpec& stage) { return lower_case(stage.role.empty() ? stage.name : stage.role); }

TrainingJob training_job(const AppSpec& app, const PlacedJob& placed, const std::vector<int>& local_ports) {
  TrainingJob job{app.framework, app.port};
  auto port = local_ports.begin();
  for (std::size_t group = 0; group < app.stages.size(); ++group) {
    const StageSpec& stage = app.stages[group];
    std::vector<Instance> tasks(placed.stages[group].size());
    for (int index = 0; index < std::ssize(tasks); ++index) {
      tasks[index] = local_ports.empty() ? Instance{task_host(app.submission.name, stage.name, index)}
                                         : Instance{std::string{kLoopbackHost}, *port++};
    }
    job.groups.push_back({role_of(stage), std::move(tasks), stage.ports});
  }
  return job;
}

}  // namespace

LaunchPlan::LaunchPlan(const AppSpec& app, const PlacedJob& job, const std::vector<int>& local_ports,
                       const std::vector<OutsideGroup>& outside)
    : app_{app.submission.name}, framework_{app.framework}, wiring_{training_job(app, job, local_ports), outside} {
  for (std::size_t group = 0; group < app.stages.size(); ++group) {
    const StageSpec& stage = app.stages[group];
    const std::string role = role_of(stage);
    // A parameter server never ends by itself.
    const bool is_helper = stage.ends_with || (framework_ == "tensorflow" && role == "ps" && app.stages.size() > 1);
    for (int index = 0; index < std::ssize(job.stages[group]); ++index) {
      tasks_.push_back({fmt::format("{}-{}", stage.name, index), stage.name, role, group, index, is_helper,
                        job.stages[group][index]});
    }
  }
}

Environment LaunchPlan::environment(const Task& task) const {
  Environment variables = wiring_.variables(task.group, task.index);
  variables.emplace_back("CUDA_VISIBLE_DEVICES", fmt::format("{}", fmt::join(task.place.gpus, ",")));
  variables.emplace_back("FAIRWAY_TASK", task.name);
  return variables;
}

LocalTask LaunchPlan::local_task(const Task& task, const std::vector<std::string>& command) const {
  ProcessSpec process{.command = command};
  // The caller may itself be a task of some job, whose wiring must not leak into this one.
  for (const char* name : {"MASTER_ADDR", "MASTER_PORT", "WORLD_SIZE", "RANK", "TF_CONFIG", "MPI_HOST"}) {
    process.environment.emplace_back(name, std::nullopt);
  }
  for (auto& [name, value] : environment(task)) process.environment.emplace_back(std::move(name), std::move(value));
  process.environment.insert(process.environment.end(),
                             {{"GLOO_SOCKET_IFNAME", "lo"}, {"NCCL_SOCKET_IFNAME", "lo"}, {"PYTHONUNBUFFERED", "1"}});
  return {task.name, std::move(process), task.is_helper};
}

}  // namespace fairway
