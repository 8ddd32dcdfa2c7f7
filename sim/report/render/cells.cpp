#include "sim/report/render/cells.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/io/text/figures.h"
#include "sim/report/render/shortened.h"

namespace fairway {
namespace {

/// Of the name as a page holds it.
std::string percent_encoded(std::string_view name) {
  std::string encoded;
  for (const unsigned char letter : shortened(name)) {
    const bool is_plain = letter > ' ' && letter < 0x7F &&
                          std::string_view{"%&+#\"<>`"}.find(static_cast<char>(letter)) == std::string_view::npos;
    encoded += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return encoded;
}

Table::Cell linked(std::string text, std::string link) {
  Table::Cell cell{std::move(text)};
  cell.link = std::move(link);
  return cell;
}

}  // namespace

std::string link_to_queue(std::string_view path) { return "queue=" + percent_encoded(path); }
std::string link_to_app(std::string_view name) { return "app=" + percent_encoded(name); }

std::string link_to_span(std::string_view queue, Millis from, Millis to) {
  return fmt::format("{}&from={}&to={}", link_to_queue(queue.empty() ? "root" : queue), from, to);
}

Table::Cell queue_cell(const std::string& path, const std::string& shown) {
  return linked(shown.empty() ? path : shown, link_to_queue(path));
}

Table::Cell app_cell(const std::string& name) { return linked(name, link_to_app(name)); }

Table::Cell time_cell(Millis time) {
  return {describe_time(time), time >= kForever ? HUGE_VAL : static_cast<double>(time)};
}

Table::Cell number_cell(std::int64_t count) { return {describe_count(count), static_cast<double>(count)}; }

Table::Cell share_cell(double fraction) { return {describe_percent(fraction), std::round(fraction * 1e6) / 1e6}; }

}  // namespace fairway
