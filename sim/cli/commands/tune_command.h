#pragma once

#include <memory>

#include "sim/cli/command.h"

namespace fairway {

std::unique_ptr<Command> make_tune_command();

}  // namespace fairway
