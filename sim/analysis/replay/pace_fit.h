#pragma once

#include <map>
#include <memory>

#include "sim/scenario/scenario.h"

namespace fairway {

// Totals say how much an app used, but not how fast it would have gone with room to spare. Taken as they are, time
// spent waiting for containers becomes work.

/// For each app, by index, the part of its recorded run time that it would need alone.
using Paces = std::map<std::uint32_t, double>;

/// The paces of these apps, each of one stage, with which a replay gives their recorded run times best.
Paces fit_paces(const Scenario& scenario, const std::vector<std::uint32_t>& apps, std::int64_t tasks);

/// Each of those apps does the same work in more and shorter tasks.
std::shared_ptr<const Workload> with_paces(std::shared_ptr<const Workload> workload, Paces paces);

}  // namespace fairway
