#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/causes/cause_totals.h"

namespace fairway {

void print_causes(std::ostream& out, const CauseTotals& totals);
/// The member `causes` of `run --json`.
std::string causes_json(const CauseTotals& totals);

}  // namespace fairway
