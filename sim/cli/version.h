#pragma once

#include <string_view>

namespace fairway {

inline constexpr std::string_view kDescription = "Fairway: an exact, fast simulator of Hadoop's CapacityScheduler";

std::string_view version();

}  // namespace fairway
