#pragma once

#include "sim/import/findings.h"

namespace fairway {

/// What the Scheduler Load Simulator gives a node whose size is not stated.
inline Resources sls_node_size() { return size_of(10'240, 10); }

/// Adds `count` such nodes, `per_rack` to a rack.
void add_sls_nodes(std::int64_t count, std::int64_t per_rack, std::vector<NodeSpec>& nodes);

}  // namespace fairway
