#pragma once

#include <memory>

#include "sim/cli/run_extras/run_extra.h"

namespace fairway {

std::unique_ptr<RunExtra> make_html_extra();
std::unique_ptr<RunExtra> make_timeline_extra();

}  // namespace fairway
