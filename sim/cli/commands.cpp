#include "sim/cli/check_command.h"
#include "sim/cli/command.h"
#include "sim/cli/run_command.h"

namespace fairway {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(make_run_command());
  commands.push_back(make_check_command());
  return commands;
}

}  // namespace fairway
