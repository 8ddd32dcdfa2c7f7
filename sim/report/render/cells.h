#pragma once

// The cells that many tables have, and the places on a page that cells link to, as html/assets/focus.js reads them.

#include <cstdint>
#include <string>
#include <string_view>

#include "scheduler/base/time.h"
#include "sim/report/render/table.h"

namespace fairway {

std::string link_to_queue(std::string_view path);
std::string link_to_app(std::string_view name);
/// An empty `queue` is the whole cluster.
std::string link_to_span(std::string_view queue, Millis from, Millis to);

/// `shown` stands in for the path, if it is given.
Table::Cell queue_cell(const std::string& path, const std::string& shown = {});
Table::Cell app_cell(const std::string& name);
/// Rounded for people, and exact for sorting and CSV.
Table::Cell time_cell(Millis time);
Table::Cell number_cell(std::int64_t count);
Table::Cell share_cell(double fraction);

}  // namespace fairway
