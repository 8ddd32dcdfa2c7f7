#include "sim/report/html/html_page.h"

#include <ostream>

namespace fairway {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
)";

void write_html_text(std::ostream& out, std::string_view text) {
  for (const char letter : text) {
    if (letter == '<' || letter == '&') {
      out << (letter == '<' ? "&lt;" : "&amp;");
    } else {
      out << letter;
    }
  }
}

/// Without a "<", nothing in a string can end the script element.
void write_script_data(std::ostream& out, std::string_view json) {
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    out << json.substr(0, at) << "\\u003c";
    json.remove_prefix(at + 1);
  }
  out << json;
}

}  // namespace

void write_html_page(std::ostream& out, std::string_view title, std::string_view data_json, std::string_view script) {
  out << kHead << "<title>";
  write_html_text(out, title);
  out << "</title>\n<style>\n" << page_asset("page.css") << "</style>\n<main><h1>";
  write_html_text(out, title);
  out << "</h1><noscript>This report needs JavaScript.</noscript></main>\n"
      << R"(<script id="data" type="application/json">)";
  write_script_data(out, data_json);
  out << "</script>\n";
  for (const std::string_view code : {page_asset("chart.js"), page_asset("page.js"), script}) {
    out << "<script>\n" << code << "\n</script>\n";
  }
  out << "</html>\n";
}

}  // namespace fairway
