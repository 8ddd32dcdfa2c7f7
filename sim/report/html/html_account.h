#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "sim/analysis/causes/cause_totals.h"
#include "sim/report/run/summary.h"

namespace fairway {

/// The words of a run's page: its findings, what was run, and all that the terminal's summary says. They take about
/// `bytes` at most.
nlohmann::ordered_json page_account(const RunAccount& run, const CauseTotals& causes, std::size_t bytes);

}  // namespace fairway
