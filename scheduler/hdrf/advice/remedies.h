#pragma once

#include <vector>

#include "scheduler/cluster/remedy.h"

namespace fairway {

/// The queue tree's remedies, and preemption.
std::vector<Remedy> hdrf_remedies(const BlockedApp& blocked);

}  // namespace fairway
