#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sim/analysis/diff/comparison.h"

namespace fairway {

void write_diff_text(std::ostream& out, const Comparison& comparison);
/// Short enough for a comment on a pull request.
void write_diff_markdown(std::ostream& out, const Comparison& comparison);
void write_diff_json(std::ostream& out, const Comparison& comparison);
/// `runs` holds what a `RunPageRecorder` gave for each side, and is empty for a side that was saved.
void write_diff_html(std::ostream& out, const Comparison& comparison, const std::array<std::string, 2>& runs);

/// As a JSON object.
std::string settings_json(const RunSettings& settings);

}  // namespace fairway
