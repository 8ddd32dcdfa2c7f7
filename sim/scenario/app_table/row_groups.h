#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/io/files/spill_file.h"

namespace fairway {

/// Brings together the rows of a table that share a name, wherever they lie, without holding them in memory.
class RowGroups {
 public:
  struct Cell {
    std::uint32_t column = 0;
    std::string_view text;
  };
  struct Row {
    int line = 0;
    std::vector<Cell> cells;
  };

  void add(std::string_view name, const Row& row);
  /// In the order of their first rows. Call it once.
  void for_each_group(const std::function<void(const std::vector<Row>&)>& visit);

 private:
  /// Adjacent rows of one name.
  struct Run {
    std::uint64_t offset = 0;
    std::uint32_t hash = 0;
    std::uint32_t next = 0;  ///< The next run with this hash, or 0.
  };

  void link_runs();
  [[nodiscard]] std::string bytes_of(std::uint32_t run) const;

  SpillFile bytes_;
  std::deque<Run> runs_;
  std::string last_name_;
};

}  // namespace fairway
