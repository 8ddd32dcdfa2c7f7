#pragma once

#include <memory>

#include "sim/cli/command.h"

namespace fairway {

std::unique_ptr<Command> make_export_command();

}  // namespace fairway
