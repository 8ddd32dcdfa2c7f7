#pragma once

#include <memory>

#include "sim/cli/run_extras/run_extra.h"

namespace fairway {

/// `run --fairness`.
std::unique_ptr<RunExtra> make_fairness_extra();

}  // namespace fairway
