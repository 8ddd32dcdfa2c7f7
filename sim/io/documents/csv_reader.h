#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/io/files/input_file.h"

namespace fairway {

/// A table as spreadsheets and databases export it: with commas, semicolons, tabs or bars, perhaps under a title.
class CsvReader {
 public:
  using Cells = std::vector<std::string>;

  /// Skips to the first line whose columns `is_header` accepts. `wanted` describes such a line, for the error.
  CsvReader(InputFile& file, const std::function<bool(const Cells&)>& is_header, std::string_view wanted);

  /// As `column_name` spells them.
  [[nodiscard]] const Cells& columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;

  /// Moves to the next row that is not blank.
  bool next();
  /// Stripped. A database's NULL is empty. Throws for a number that can be read in two ways.
  [[nodiscard]] const std::string& cell(std::size_t column) const;
  [[nodiscard]] int line() const { return line_; }

 private:
  [[nodiscard]] bool repeats_header() const;
  void tidy_cells();

  InputFile& file_;
  char separator_ = ',';
  Cells columns_;
  Cells cells_;
  int line_ = 0;
};

/// Lower case, with hyphens between the words: "Memory (MB)", "memoryMb" and "memory_mb" are all "memory-mb".
std::string column_name(std::string_view title);

}  // namespace fairway
