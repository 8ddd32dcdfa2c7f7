#include "sim/report/render/csv.h"

#include <array>
#include <charconv>
#include <ostream>

namespace fairway {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{1} << 16;

bool starts_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && std::string_view{"=+-@\t\r"}.find(text[first]) != std::string_view::npos;
}

template <class Number>
std::string_view digits_of(Number value, std::array<char, 32>& room) {
  return {room.data(), std::to_chars(room.data(), room.data() + room.size(), value).ptr};
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const bool is_quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  std::string cell = is_quoted ? "\"" : "";
  if (starts_like_a_formula(text)) cell += '\'';
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return is_quoted ? cell + '"' : cell;
}

std::string csv_amount(std::int64_t count, std::int64_t scale) {
  std::array<char, 32> room;
  return std::string{count % scale == 0 ? digits_of(count / scale, room)
                                        : digits_of(static_cast<double>(count) / static_cast<double>(scale), room)};
}

CsvWriter::CsvWriter(std::ostream& out, std::string_view header) : out_{out} { verbatim(header).end_row(); }

CsvWriter& CsvWriter::text(std::string_view text) { return verbatim(csv_cell(text)); }

CsvWriter& CsvWriter::verbatim(std::string_view cells) {
  buffer_.append(cells).push_back(',');
  return *this;
}

CsvWriter& CsvWriter::number(std::optional<std::int64_t> value) {
  std::array<char, 32> room;
  return verbatim(value ? digits_of(*value, room) : "");
}

CsvWriter& CsvWriter::real(double value) {
  std::array<char, 32> room;
  return verbatim(digits_of(value, room));
}

void CsvWriter::end_row() {
  buffer_.back() = '\n';
  if (buffer_.size() >= kFlushBytes) flush();
}

void CsvWriter::flush() {
  out_ << buffer_;
  buffer_.clear();
}

}  // namespace fairway
