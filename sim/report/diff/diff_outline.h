#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/analysis/diff/comparison.h"

namespace fairway {

/// A diff in words, which the terminal, Markdown and HTML each lay out.
struct DiffOutline {
  struct Row {
    std::vector<std::string> cells;
    /// Beside the cells of the table's figures, the numbers that they sort by.
    std::vector<double> figures;
  };
  /// The user's text is in the first `text_columns` only. The figures follow, and then the effect.
  struct Table {
    std::string title;
    std::string note;
    std::vector<std::string> columns;
    std::size_t text_columns = 0;
    std::vector<Row> rows;
    std::string omitted;  ///< Says what did not fit.
  };
  struct Limits {
    std::size_t settings;
    std::size_t queues;
    std::size_t apps;
  };

  std::string summary;
  std::string method;
  std::vector<Table> tables;

  DiffOutline(const Comparison& comparison, const Limits& limits);
};

/// The start of a text that is longer than `bytes`, cut between characters and marked so.
std::string shortened(std::string_view text, std::size_t bytes = 160);

}  // namespace fairway
