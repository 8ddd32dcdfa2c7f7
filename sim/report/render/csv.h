#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace fairway {

/// The text as a CSV cell. One that a spreadsheet would take for a formula gains a leading apostrophe.
std::string csv_cell(std::string_view text);
/// `count / scale`, with `scale` from `ResourceTypes::scale`.
std::string csv_amount(std::int64_t count, std::int64_t scale);

/// Writes rows cell by cell: `csv.text(name).number(7).end_row()`. The last rows reach the stream on `flush` or
/// destruction.
class CsvWriter {
 public:
  /// `header` is the whole first line, such as "app,queue".
  CsvWriter(std::ostream& out, std::string_view header);
  ~CsvWriter() { flush(); }
  CsvWriter(const CsvWriter&) = delete;
  CsvWriter& operator=(const CsvWriter&) = delete;

  CsvWriter& text(std::string_view text);
  /// Text that is already CSV, from `csv_cell`.
  CsvWriter& verbatim(std::string_view cells);
  /// An unknown value is an empty cell.
  CsvWriter& number(std::optional<std::int64_t> value);
  CsvWriter& amount(std::int64_t count, std::int64_t scale) { return verbatim(csv_amount(count, scale)); }
  CsvWriter& real(double value);
  void end_row();
  void flush();

 private:
  std::ostream& out_;
  std::string buffer_;  ///< Each cell is followed by a comma, which `end_row` turns into the line's end.
};

}  // namespace fairway
