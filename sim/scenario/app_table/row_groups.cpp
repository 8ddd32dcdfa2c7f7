#include "sim/scenario/app_table/row_groups.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace fairway {
namespace {

void put_number(std::string& bytes, std::size_t value) {
  const auto number = static_cast<std::uint32_t>(value);
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes += text;
}

std::uint32_t take_number(std::string_view& bytes) {
  std::uint32_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

std::string_view take_text(std::string_view& bytes) {
  const std::uint32_t size = take_number(bytes);
  const std::string_view text = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return text;
}

RowGroups::Row take_row(std::string_view& bytes) {
  RowGroups::Row row{static_cast<int>(take_number(bytes))};
  row.cells.resize(take_number(bytes));
  for (RowGroups::Cell& cell : row.cells) cell = {take_number(bytes), take_text(bytes)};
  return row;
}

}  // namespace

void RowGroups::add(std::string_view name, const Row& row) {
  std::string bytes;
  if (runs_.empty() || name != last_name_) {
    runs_.push_back({bytes_.size(), static_cast<std::uint32_t>(std::hash<std::string_view>{}(name))});
    last_name_ = name;
    put_text(bytes, name);
  }
  put_number(bytes, row.line);
  put_number(bytes, row.cells.size());
  for (const Cell& cell : row.cells) {
    put_number(bytes, cell.column);
    put_text(bytes, cell.text);
  }
  bytes_.append(bytes);
}

void RowGroups::link_runs() {
  std::vector<std::uint32_t> order(runs_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t run) { return std::pair{runs_[run].hash, run}; });
  for (std::size_t place = 1; place < order.size(); ++place) {
    Run& earlier = runs_[order[place - 1]];
    if (earlier.hash == runs_[order[place]].hash) earlier.next = order[place];
  }
}

std::string RowGroups::bytes_of(std::uint32_t run) const {
  const std::uint64_t end = run + 1 < runs_.size() ? runs_[run + 1].offset : bytes_.size();
  return bytes_.read(runs_[run].offset, end - runs_[run].offset);
}

void RowGroups::for_each_group(const std::function<void(const std::vector<Row>&)>& visit) {
  link_runs();
  std::vector<bool> taken(runs_.size());
  for (std::uint32_t first = 0; first < runs_.size(); ++first) {
    if (taken[first]) continue;
    std::deque<std::string> held;
    std::vector<Row> rows;
    std::string_view group_name;
    std::uint32_t run = first;
    do {
      std::string_view bytes = held.emplace_back(bytes_of(run));
      const std::string_view name = take_text(bytes);
      if (run == first) group_name = name;
      if (name == group_name) {
        taken[run] = true;
        while (!bytes.empty()) rows.push_back(take_row(bytes));
      }
      run = runs_[run].next;
    } while (run != 0);
    visit(rows);
  }
}

}  // namespace fairway
