#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace fairway {

/// Returns a terminal's cursor to the start of an empty line.
inline constexpr std::string_view kWipeLine = "\r\x1b[K";

/// The text with control characters shown as "?", so that a name cannot steer a terminal.
std::string printable(std::string_view text);
/// The same, but line ends stay.
std::string printable_lines(std::string_view text);

/// Aligned columns for a terminal.
class TextTable {
 public:
  enum class Align { kLeft, kRight };
  struct Column {
    std::string title;
    Align align = Align::kRight;
    std::string group;  ///< A heading above the titles, shared by neighbours that name the same one.
  };

  explicit TextTable(std::vector<Column> columns) : columns_{std::move(columns)} {}

  /// Missing cells are blank.
  void add_row(std::vector<std::string> cells);
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  /// Where every title is empty there is no line of titles.
  void print(std::ostream& out, std::string_view indent = "") const;

 private:
  [[nodiscard]] std::vector<std::size_t> widths() const;
  [[nodiscard]] std::size_t end_of_group(std::size_t first) const;
  [[nodiscard]] std::string group_line(const std::vector<std::size_t>& widths) const;
  [[nodiscard]] std::string line(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths) const;

  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace fairway
