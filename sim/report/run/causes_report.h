#pragma once

#include <string>

#include "sim/analysis/causes/cause_totals.h"
#include "sim/report/render/section.h"

namespace fairway {

Section causes_section(const CauseTotals& totals);
/// The member `causes` of `run --json`.
std::string causes_json(const CauseTotals& totals);

}  // namespace fairway
