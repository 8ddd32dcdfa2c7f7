#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// Appends the app in a compact form that only this process reads.
void pack_app(const AppSpec& app, std::string& bytes);
AppSpec unpack_app(std::string_view bytes);

}  // namespace fairway
