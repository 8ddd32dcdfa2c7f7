#pragma once

#include "scheduler/cluster/request.h"

namespace fairway {

/// The `expected_duration` of a container that is bound to end, though nobody knows when.
inline constexpr Millis kUnknownDuration = kForever - 1;

/// Whether such a container never ends by itself, as a service does.
inline bool is_endless(const Request& request) { return request.expected_duration >= kForever; }

}  // namespace fairway
