#include "sim/cli/command.h"
#include "sim/cli/commands/check_command.h"
#include "sim/cli/commands/diff_command.h"
#include "sim/cli/commands/export_command.h"
#include "sim/cli/commands/generate_command.h"
#include "sim/cli/commands/import_command.h"
#include "sim/cli/commands/launch_command.h"
#include "sim/cli/commands/run_command.h"
#include "sim/cli/commands/sweep_command.h"
#include "sim/cli/commands/tune_command.h"
#include "sim/cli/commands/why_command.h"
#include "sim/cli/self_description.h"

namespace fairway {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(make_run_command());
  commands.push_back(make_check_command());
  commands.push_back(make_why_command());
  commands.push_back(make_diff_command());
  commands.push_back(make_sweep_command());
  commands.push_back(make_tune_command());
  commands.push_back(make_export_command());
  commands.push_back(make_import_command());
  commands.push_back(make_generate_command());
  commands.push_back(make_launch_command());
  commands.push_back(make_manual_command());
  commands.push_back(make_completion_command());
  return commands;
}

}  // namespace fairway
