#include "sim/report/launch/launch_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/shell_word.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

std::string listed(std::string_view title, const std::vector<int>& numbers) {
  return numbers.empty() ? "" : fmt::format("; {} {}", title, fmt::join(numbers, ","));
}

Json task_json(const LaunchPlan& plan, const LaunchPlan::Task& task) {
  Json json{{"task", task.name},
            {"stage", task.stage},
            {"index", task.index},
            {"role", task.role},
            {"node", task.place.node},
            {"start_ms", task.place.start},
            {"address", plan.wiring().address(task.group, task.index)},
            {"ports", plan.wiring().ports(task.group)},
            {"gpus", task.place.gpus},
            {"denied_gpus", task.place.denied_gpus}};
  for (const auto& [name, value] : plan.environment(task)) json["environment"][name] = value;
  return json;
}

}  // namespace

void print_launch_plan(std::ostream& out, const LaunchPlan& plan) {
  out << printable(plan.app()) << ": " << count_of(std::ssize(plan.tasks()), "task")
      << (plan.framework().empty() ? "" : ", wired for " + plan.framework()) << '\n'
      << "cluster: " << printable(plan.wiring().cluster().json()) << '\n';
  for (const LaunchPlan::Task& task : plan.tasks()) {
    out << '\n'
        << printable(fmt::format("{} on {} at {}{}{}{}", task.name, task.place.node,
                                 describe_time_exactly(task.place.start), listed("GPUs", task.place.gpus),
                                 listed("denied GPUs", task.place.denied_gpus),
                                 listed("ports", plan.wiring().ports(task.group))))
        << '\n';
    for (const auto& [name, value] : plan.environment(task))
      out << "  " << name << '=' << printable(shell_word(value)) << '\n';
  }
}

void print_launch_devices(std::ostream& out, const LaunchPlan& plan, const LaunchOutcome& outcome) {
  for (std::size_t place = 0; place < plan.tasks().size(); ++place) {
    const LaunchPlan::Task& task = plan.tasks()[place];
    out << printable(fmt::format("[{}] {} has {}", task.name, plan.wiring().address(task.group, task.index),
                                 fmt::join(outcome.devices.at(place), " ")))
        << '\n';
  }
}

void write_launch_json(std::ostream& out, const LaunchPlan& plan, const LaunchOutcome& outcome) {
  // Task by task, because the whole can be large.
  out << fmt::format(R"({{"app":{},"outcome":"{}","framework":"{}","cluster":{},"tasks":[)", Json(plan.app()).dump(),
                     outcome.outcome, plan.framework(), plan.wiring().cluster().json());
  for (std::size_t place = 0; place < plan.tasks().size(); ++place) {
    Json task = task_json(plan, plan.tasks()[place]);
    if (!outcome.devices.empty()) task["devices"] = outcome.devices.at(place);
    if (!outcome.exit_codes.empty()) {
      const std::optional<int> code = outcome.exit_codes[place];
      task["exit_code"] = code ? Json(*code) : Json{};
    }
    out << (place == 0 ? "\n" : ",\n") << task.dump();
  }
  out << "\n]}\n";
}

void write_unplaced_json(std::ostream& out, const std::string& app, const std::string& shortfall) {
  out << Json{{"app", app}, {"outcome", "unplaced"}, {"detail", shortfall}}.dump() << '\n';
}

}  // namespace fairway
