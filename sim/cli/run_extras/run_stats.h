#pragma once

#include <memory>

#include "sim/cli/run_extras/run_extra.h"

namespace fairway {

/// `run --stats`: what the run cost. Reading is timed from this call.
std::unique_ptr<RunExtra> make_stats_extra();

}  // namespace fairway
