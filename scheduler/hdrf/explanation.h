#pragma once

#include <optional>

#include "scheduler/hdrf/claims.h"
#include "scheduler/hdrf/waiting_gangs.h"

namespace fairway {

/// What holds back the app's gang, or else its most urgent ask. Empty if that is about to start.
std::optional<Reason> explain_wait(const ContainerAllocator& allocator, const Claims& claims, const WaitingGangs& gangs,
                                   AppId app);

}  // namespace fairway
