#pragma once

#include <string>

#include "sim/scenario/scenario.h"

namespace fairway {

/// A checksum of all that the scenario holds. It does not depend on where its files lie, nor on how they are written.
std::string fingerprint(const Scenario& scenario);
/// What sweep results in format version 1 name the scenario by.
std::string version_one_fingerprint(const Scenario& scenario);

}  // namespace fairway
