#include "sim/io/documents/csv_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr int kMostLinesAboveHeader = 50;
constexpr std::size_t kMostColumns = 20'000;
constexpr std::string_view kDigits = "0123456789";

/// Adds a line to `cells`, whose last is open. Returns whether the line ends within quotes.
bool split_line(std::string_view line, char separator, bool in_quotes, CsvReader::Cells& cells) {
  for (std::size_t at = 0; at < line.size() && cells.size() <= kMostColumns; ++at) {
    const char letter = line[at];
    std::string& cell = cells.back();
    if (letter == '"' && in_quotes && line.substr(at + 1).starts_with('"')) {
      cell += line[at++];
    } else if (letter == '"' && (in_quotes || cell.empty())) {
      in_quotes = !in_quotes;
    } else if (letter == separator && !in_quotes) {
      cells.emplace_back();
    } else if (letter != ' ' || !cell.empty()) {
      cell += letter;
    }
  }
  return in_quotes;
}

/// "1,5", but not "1,500", which may be either one and a half or fifteen hundred.
bool has_decimal_comma(std::string_view cell) {
  const std::size_t comma = cell.find_first_not_of(kDigits);
  if (comma == 0 || comma == std::string_view::npos || cell[comma] != ',') return false;
  const std::size_t decimals = std::min(cell.find_first_not_of(kDigits, comma + 1), cell.size()) - comma - 1;
  return decimals > 0 && (decimals != 3 || cell.starts_with("0,"));
}

}  // namespace

std::string column_name(std::string_view title) {
  std::string name;
  bool after_lower = false;
  for (const char letter : title) {
    const bool is_gap = std::string_view{" _-()[]\t"}.find(letter) != std::string_view::npos;
    const bool starts_word = after_lower && letter >= 'A' && letter <= 'Z';
    if ((is_gap || starts_word) && !name.empty() && name.back() != '-') name += '-';
    if (!is_gap) name += letter;
    after_lower = letter >= 'a' && letter <= 'z';
  }
  if (name.ends_with('-')) name.pop_back();
  name = lower_case(name);
  if (name.ends_with("i-b")) name.erase(name.size() - 2, 1);  // "MiB" is one word.
  if (name == "v-cores") name = "vcores";
  return name;
}

CsvReader::CsvReader(InputFile& file, const std::function<bool(const Cells&)>& is_header, std::string_view wanted)
    : file_{file} {
  if (file.head().find('\0') != std::string_view::npos) file.fail("this is not UTF-8 text", "Save it as CSV in UTF-8.");
  for (auto line = file.next_line(); line && file.line() <= kMostLinesAboveHeader; line = file.next_line()) {
    for (const char separator : {',', ';', '\t', '|'}) {
      columns_.assign(1, "");
      split_line(*line, separator, false, columns_);
      for (std::string& column : columns_) column = column_name(column);
      if (!is_header(columns_)) continue;
      separator_ = separator;
      std::set<std::string_view> seen;
      for (const std::string& column : columns_) {
        if (!column.empty() && !seen.insert(column).second) file.fail("two columns are named " + quote(column));
      }
      return;
    }
  }
  throw InputError{{file.path(), 1}, "the table has no header", fmt::format("Start it with a line of {}.", wanted)};
}

std::optional<std::size_t> CsvReader::find_column(std::string_view name) const {
  const auto column = std::ranges::find(columns_, name);
  if (column == columns_.end()) return std::nullopt;
  return static_cast<std::size_t>(column - columns_.begin());
}

bool CsvReader::next() {
  for (auto line = file_.next_line(); line; line = file_.next_line()) {
    line_ = file_.line();
    const Origin origin{file_.path(), line_};
    if (line->find_first_not_of("-+ ") == std::string_view::npos) continue;  // Also the rule under psql's header.
    cells_.assign(1, "");
    for (bool in_quotes = split_line(*line, separator_, false, cells_); in_quotes;) {
      line = file_.next_line();
      if (!line || cells_.back().size() > InputFile::kLongestLine) throw InputError{origin, "a quote is never closed"};
      cells_.back() += '\n';
      in_quotes = split_line(*line, separator_, true, cells_);
    }
    tidy_cells();
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    if (std::ranges::all_of(cells_, is_empty) || repeats_header()) continue;

    const bool too_many =
        cells_.size() > columns_.size() && !std::all_of(cells_.begin() + std::ssize(columns_), cells_.end(), is_empty);
    if (too_many || (cells_.size() < columns_.size() && !file_.line_was_ended())) {
      throw InputError{origin, fmt::format("this row has {} cells, and the header {}", cells_.size(), columns_.size()),
                       too_many ? "Put quotes around a cell that contains the separator." : "The file seems cut off."};
    }
    if (const std::string& first = cells_.front();
        first == "Total" || first == "TOTAL" || lower_case(first) == "grand total") {
      throw InputError{origin, "this row seems to sum up the others", "Remove it, or rename it if it does not."};
    }
    cells_.resize(columns_.size());
    return true;
  }
  return false;
}

const std::string& CsvReader::cell(std::size_t column) const {
  // Where semicolons separate the cells, a point often groups the thousands.
  const std::string& text = cells_[column];
  const std::size_t point = text.find_first_not_of(kDigits);
  if (separator_ == ';' && point >= 1 && point <= 3 && text.size() == point + 4 && text[point] == '.' &&
      text.front() != '0' && text.find_last_not_of(kDigits) == point) {
    throw InputError{{file_.path(), line_},
                     fmt::format("the point in {} may mark decimals or thousands", quote(text)),
                     "Export numbers without thousands separators, and decimals with a comma."};
  }
  return text;
}

bool CsvReader::repeats_header() const {
  return std::ranges::equal(cells_, columns_, {}, [](const std::string& cell) { return column_name(cell); });
}

void CsvReader::tidy_cells() {
  for (std::string& cell : cells_) {
    if (const std::string_view stripped = strip_blanks(cell); stripped.size() != cell.size())
      cell = std::string{stripped};
    if (cell == "NULL" || cell == "null" || cell == "\\N" || cell == "N/A" || cell == "NA" || cell == "NaN")
      cell.clear();
    if (separator_ == ';' && has_decimal_comma(cell)) cell[cell.find(',')] = '.';
  }
}

}  // namespace fairway
