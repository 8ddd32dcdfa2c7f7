#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "sim/training/launch_plan.h"

namespace fairway {

/// What became of a plan. Each list is by task, or empty.
struct LaunchOutcome {
  std::string outcome;
  std::vector<std::vector<std::string>> devices;
  std::vector<std::optional<int>> exit_codes;
};

/// The cluster spec, then each task with its place and its environment, quoted for a shell.
void print_launch_plan(std::ostream& out, const LaunchPlan& plan);
void print_launch_devices(std::ostream& out, const LaunchPlan& plan, const LaunchOutcome& outcome);

void write_launch_json(std::ostream& out, const LaunchPlan& plan, const LaunchOutcome& outcome);
void write_unplaced_json(std::ostream& out, const std::string& app, const std::string& shortfall);

}  // namespace fairway
