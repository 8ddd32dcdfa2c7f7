#pragma once

#include <memory>
#include <vector>

#include "sim/scenario/workload/workload.h"

namespace fairway {

/// A workload of apps made in code. Their names must differ and their indices be valid.
std::shared_ptr<const Workload> make_workload(const std::vector<AppSpec>& apps);

}  // namespace fairway
