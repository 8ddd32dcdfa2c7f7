#pragma once

#include "sim/import/findings.h"
#include "sim/import/generate/load_description.h"

namespace fairway {

/// Draws apps and node failures for the nodes and queues in `findings`, and assumes nodes if it has none.
/// Throws `InputError`.
void generate_load(const LoadDescription& load, Findings& findings);

}  // namespace fairway
