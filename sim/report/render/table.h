#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fairway {

/// A table for people, in no particular form. Any text in it may be a user's: each renderer keeps it text.
struct Table {
  /// What a column holds. Figures align to the right.
  enum Kind : std::uint8_t { kFigures, kNames, kWords };
  enum Tone : std::uint8_t { kPlain, kGood, kBad };

  struct Column {
    std::string title;
    Kind kind = kFigures;
    std::string group;  ///< A heading above the titles, shared by neighbours that name the same one.
  };
  struct Cell {
    Cell() = default;
    Cell(const char* words) : text{words} {}
    Cell(std::string words, Tone its_tone = kPlain) : text{std::move(words)}, tone{its_tone} {}
    Cell(std::string words, double exactly) : text{std::move(words)}, figure{exactly} {}

    std::string text;
    std::optional<double> figure;  ///< What the text rounds. A page sorts by it, and CSV holds it.
    Tone tone = kPlain;
    std::string link;  ///< A place on the same page, without the "#".
  };
  using Row = std::vector<Cell>;

  std::vector<Column> columns;
  std::vector<Row> rows;
  /// In this many leading columns, text and Markdown leave out a cell that repeats the one above.
  std::size_t grouping_columns = 0;

  /// Missing cells are blank.
  void add_row(Row cells) {
    cells.resize(columns.size());
    rows.push_back(std::move(cells));
  }
  [[nodiscard]] bool empty() const { return rows.empty(); }
  /// The cell's text, or nothing if `grouping_columns` leaves it out.
  [[nodiscard]] std::string_view text_unless_repeated(std::size_t row, std::size_t column) const;
  /// The column after the last that shares the group of `first`.
  [[nodiscard]] std::size_t end_of_group(std::size_t first) const;
  /// The column's title after its group, for forms that have one line of titles.
  [[nodiscard]] std::string full_title(std::size_t column) const;
};

/// Aligned columns for a terminal. Where every title is empty there is no line of titles.
void write_text(std::ostream& out, const Table& table, std::string_view indent = "");
void write_markdown(std::ostream& out, const Table& table);
void write_csv(std::ostream& out, const Table& table);
/// A `table` element, which `caption` names for those who cannot see it.
void write_html(std::ostream& out, const Table& table, std::string_view caption);

/// A code span, in which nothing is markup, a link or a mention.
std::string markdown_text(std::string_view text);
/// Fit for an element's content and for a quoted attribute.
std::string html_text(std::string_view text);

}  // namespace fairway
