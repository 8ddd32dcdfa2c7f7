#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/causes/inquest.h"

namespace fairway {

void print_inquest(std::ostream& out, const Inquest& inquest);
/// The document of `why --json`.
std::string inquest_json(const Inquest& inquest);

}  // namespace fairway
