#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/render/section.h"
#include "sim/report/tune/tune_report.h"

namespace fairway {

std::string tuning_headline(const TuneReport& report);
/// All that follows the headline, for the terminal and the page.
std::vector<Section> tuning_sections(const TuneReport& report);

/// Of an expectation or a protected queue.
std::string target_title(const TuneReport& report, std::size_t target);
std::optional<std::string> value_today(const Scenario& scenario, const std::string& key);

}  // namespace fairway
