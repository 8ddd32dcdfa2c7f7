#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sim/report/render/table.h"

namespace fairway {

/// A table with the words around it, which the terminal and a page both show. Any part may be empty.
struct Section {
  std::string heading;  ///< On a page: "Critical path".
  std::string lead;     ///< The line above the table: "Critical path: 3 apps in 3h 26m".
  Table table;
  std::vector<std::string> notes;  ///< Lines below it.
};

/// After an empty line. What follows a lead is indented, and a section with no content writes nothing.
void write_text(std::ostream& out, const Section& section);
/// A `section` element of at most about `bytes`. It says how many rows did not fit.
void write_html(std::ostream& out, const Section& section, std::size_t bytes);

}  // namespace fairway
