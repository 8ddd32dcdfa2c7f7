#include "sim/cli/commands/launch_command.h"

#include <fmt/format.h>

#include <ostream>

#include "scheduler/base/quantities.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/io/files/small_file.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/text.h"
#include "sim/report/launch/launch_report.h"
#include "sim/scenario/reading/app_list.h"
#include "sim/training/server_cluster.h"

namespace fairway {
namespace {

class LaunchCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "launch",
        "Start a placed training job as processes on this machine",
        {"fairway launch scenarios/training-job.yaml bert --dry-run",
         "fairway launch scenarios/training-job.yaml bert --timeout 5m -- python3 train.py"},
        {{"SCENARIO", "", "The scenario file", &file_, true},
         {"APP", "", "The app to start", &app_, true},
         {"COMMAND", "", "After --, what each task runs; by default a server that reports its devices", &command_},
         {"--dry-run", "", "Print each task's place and environment, and start nothing", &dry_run_},
         {"--instances", "ROLE=FILE", "With --dry-run, add the machines of a saved gcloud listing to a role",
          &instances_},
         {"--timeout", "TIME", "Stop the command and fail after this long", &timeout_},
         {"--json", "", "Print one JSON document, and the tasks' output on standard error", &json_}}};
    scenario_options_.add_to(usage);
    return usage;
  }

  ExitCode execute(Console& console) override {
    const Millis timeout = read_timeout();
    const std::vector<OutsideGroup> outside = read_outside_groups(console);
    const Scenario scenario = read_scenario_file(file_, scenario_options_.overrides(), console.warn);
    const std::optional<std::uint32_t> index = scenario.workload->find(app_);
    if (!index) throw InputError{{file_}, "there is no app " + quote(app_), suggest_app(app_, *scenario.workload)};
    const AppSpec app = scenario.workload->app(*index);
    const Origin origin{file_, app.line};
    check_size(app, origin);

    const PlacedJob job = place_job(scenario, *index, console.warn);
    if (!job.shortfall.empty()) {
      if (json_) write_unplaced_json(console.out, app_, job.shortfall);
      console.err << "not placed: " << printable(job.shortfall) << '\n';
      return ExitCode::kFailed;
    }
    if (!job.ran_together) {
      console.warn({origin, "in the simulation some tasks of this app end before others start", "Add 'gang: true'."});
    }

    std::vector<Listener> listeners;
    std::vector<int> ports;
    for (const std::vector<PlacedTask>& stage : job.stages) {
      for (std::size_t task = 0; task < stage.size() && !dry_run_; ++task) {
        ports.push_back(listeners.emplace_back(Listener::on_free_port()).port);
      }
    }
    const LaunchPlan plan{app, job, ports, outside};
    for (std::string& gap : plan.wiring().gaps()) console.warn({origin, std::move(gap)});

    if (dry_run_) return show(plan, console);
    if (command_.empty()) return run_servers(plan, std::move(listeners), console);
    listeners.clear();  // The tasks bind these ports themselves.
    return run_command(plan, timeout, console);
  }

 private:
  [[nodiscard]] Millis read_timeout() const {
    const std::optional<Millis> timeout = parse_time(timeout_);
    if (timeout && *timeout > 0) return *timeout;
    throw InputError{{"--timeout"}, "expected a time such as 90s or 5m, not " + quote(timeout_)};
  }

  [[nodiscard]] std::vector<OutsideGroup> read_outside_groups(Console& console) const {
    const Origin origin{"--instances"};
    std::vector<OutsideGroup> groups;
    for (const std::string& value : instances_) {
      if (!dry_run_) throw InputError{origin, "a local cluster stays on this machine", "Add --dry-run."};
      const std::size_t equals = value.find('=');
      if (equals == std::string::npos || equals == 0)
        throw InputError{origin, "expected ROLE=FILE, not " + quote(value)};
      const std::string path = value.substr(equals + 1);
      groups.push_back(
          {lower_case(value.substr(0, equals)), std::make_shared<SavedListing>(read_small_file(path), path)});
      if (groups.back().instances->running().empty()) console.warn({{path}, "no instance in this listing is running"});
    }
    return groups;
  }

  void check_size(const AppSpec& app, const Origin& origin) const {
    std::int64_t tasks = 0;
    for (const StageSpec& stage : app.stages) tasks += stage.count;
    const std::int64_t most = dry_run_ ? LaunchPlan::kMaxTasks : LocalCluster::kMaxTasks;
    if (tasks >= 1 && tasks <= most) return;
    throw InputError{origin, fmt::format("{} has {} tasks, and {} takes 1 to {}", quote(app_), tasks,
                                         dry_run_ ? "a dry run" : "a local cluster", most)};
  }

  ExitCode show(const LaunchPlan& plan, Console& console) const {
    if (json_) {
      write_launch_json(console.out, plan, {"planned"});
    } else {
      print_launch_plan(console.out, plan);
    }
    return ExitCode::kFine;
  }

  ExitCode run_servers(const LaunchPlan& plan, std::vector<Listener> listeners, Console& console) const {
    std::vector<ServerSpec> servers;
    for (const LaunchPlan::Task& task : plan.tasks()) servers.push_back({plan.local_task(task, {}), task.place.cpus});
    const LaunchOutcome outcome{"finished", ServerCluster{servers, std::move(listeners)}.devices()};
    (json_ ? write_launch_json : print_launch_devices)(console.out, plan, outcome);
    return ExitCode::kFine;
  }

  ExitCode run_command(const LaunchPlan& plan, Millis timeout, Console& console) const {
    std::vector<LocalTask> tasks;
    for (const LaunchPlan::Task& task : plan.tasks()) tasks.push_back(plan.local_task(task, command_));
    const LocalResult result =
        LocalCluster{tasks}.run(timeout, [&](const std::string& task, bool is_error, std::string_view line) {
          (is_error || json_ ? console.err : console.out)
              << fmt::format("[{}] {}\n", printable(task), line) << std::flush;
        });

    LaunchOutcome outcome{"finished", {}, result.exit_codes};
    switch (result.outcome) {
      case LocalResult::Outcome::kFinished:
        break;
      case LocalResult::Outcome::kFailed:
        outcome.outcome = "failed";
        console.err << fmt::format("failed: {} exited with {}, so the other tasks were stopped\n",
                                   printable(tasks[result.failed_task].name),
                                   result.exit_codes[result.failed_task].value_or(0));
        break;
      case LocalResult::Outcome::kTimedOut:
        outcome.outcome = "timed-out";
        console.err << "timed out: the tasks were stopped after " << describe_time(timeout) << '\n';
        break;
      case LocalResult::Outcome::kInterrupted:
        outcome.outcome = "interrupted";
        console.err << "interrupted: the tasks were stopped\n";
        break;
    }
    if (json_) write_launch_json(console.out, plan, outcome);
    return result.outcome == LocalResult::Outcome::kFinished ? ExitCode::kFine : ExitCode::kFailed;
  }

  std::string file_;
  std::string app_;
  std::vector<std::string> command_;
  std::vector<std::string> instances_;
  std::string timeout_ = "forever";
  bool dry_run_ = false;
  bool json_ = false;
  ScenarioOptions scenario_options_;
};

}  // namespace

std::unique_ptr<Command> make_launch_command() { return std::make_unique<LaunchCommand>(); }

}  // namespace fairway
