#include "sim/report/html/html_page.h"

#include <ostream>

#include "sim/report/render/table.h"

namespace fairway {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
)";

/// Without a "<", nothing in a string can end the script element.
void write_script_data(std::ostream& out, std::string_view json) {
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    out << json.substr(0, at) << "\\u003c";
    json.remove_prefix(at + 1);
  }
  out << json;
}

}  // namespace

void write_html_page(std::ostream& out, std::string_view title, std::string_view data_json,
                     const std::vector<std::string_view>& scripts) {
  out << kHead << "<title>" << html_text(title);
  out << "</title>\n<style>\n" << page_asset("page.css") << "</style>\n<main><h1>" << html_text(title);
  out << "</h1><noscript>This report needs JavaScript.</noscript></main>\n"
      << R"(<script id="data" type="application/json">)";
  write_script_data(out, data_json);
  out << "</script>\n";
  std::vector<std::string_view> names{"chart.js", "page.js", "tables.js", "charts.js"};
  names.insert(names.end(), scripts.begin(), scripts.end());
  for (const std::string_view name : names) out << "<script>\n" << page_asset(name) << "\n</script>\n";
  out << "</html>\n";
}

}  // namespace fairway
