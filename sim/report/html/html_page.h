#pragma once

#include <iosfwd>
#include <string_view>
#include <vector>

namespace fairway {

/// Writes one HTML file that needs no other. `scripts` name our own assets, which draw the page from the global `data`
/// with the functions of page.js. `title` and `data_json` may hold any text of the user's.
void write_html_page(std::ostream& out, std::string_view title, std::string_view data_json,
                     const std::vector<std::string_view>& scripts);

/// The text of a script or style in sim/report/html, such as "run.js". The build embeds them all.
std::string_view page_asset(std::string_view name);

}  // namespace fairway
