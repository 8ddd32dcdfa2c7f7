#pragma once

#include <string_view>

#include "scheduler/base/diagnostic.h"

namespace fairway {

/// Where a command has failed on a file that is meant for another, the failure says what the file is and what to do.
Diagnostic with_next_step(Diagnostic failure, std::string_view command);

}  // namespace fairway
