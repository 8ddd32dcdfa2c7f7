#pragma once

// The commands that describe the program, from the same `Usage`s as its help.

#include <memory>

#include "sim/cli/command.h"

namespace fairway {

std::unique_ptr<Command> make_manual_command();
std::unique_ptr<Command> make_completion_command();

}  // namespace fairway
