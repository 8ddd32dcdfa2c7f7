#pragma once

// Alibaba's GPU trace of 2023, and the experiment that Weng et al. (USENIX ATC 2023) ran on it.

#include <cstdint>
#include <string>
#include <vector>

#include "scheduler/cluster/records.h"

namespace fairway {

/// Vcores and GPUs are in thousandths.
struct Trace {
  std::vector<Node> nodes;
  std::vector<Request> pods;
};

/// Throws `std::runtime_error` if a file is missing.
Trace read_trace(const std::string& folder, const std::string& name);

/// The percentage of GPUs allocated once pods for 130 % of them have each been tried once.
double allocation_percent(const Trace& trace, const std::string& placement, std::uint64_t seed);

}  // namespace fairway
