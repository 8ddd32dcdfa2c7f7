#pragma once

#include <memory>

#include "sim/cli/run_extras/run_extra.h"

namespace fairway {

/// `run --causes`.
std::unique_ptr<RunExtra> make_causes_extra();

}  // namespace fairway
