#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/analysis/diff/comparison.h"
#include "sim/report/render/shortened.h"
#include "sim/report/render/table.h"

namespace fairway {

/// A diff in words, which the terminal, Markdown and HTML each lay out.
struct DiffOutline {
  struct Part {
    std::string title;
    Table table;
    std::string note;     ///< Stands in for a table with no rows.
    std::string omitted;  ///< Says what did not fit.
  };
  struct Limits {
    std::size_t settings;
    std::size_t queues;
    std::size_t apps;
  };

  std::string summary;
  std::string method;
  std::vector<Part> parts;

  DiffOutline(const Comparison& comparison, const Limits& limits);
};

}  // namespace fairway
