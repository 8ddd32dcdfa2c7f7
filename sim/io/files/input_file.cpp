#include "sim/io/files/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/io/files/decompressor.h"
#include "sim/io/files/text_decoder.h"

namespace fairway {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

struct InputFile::Source {
  explicit Source(std::string path) : raw{std::move(path)} {}
  Source(std::string path, std::string stored) : raw{std::move(path), std::move(stored)} {}

  [[nodiscard]] bool has_ended() const { return step != Decompressor::Step::kMore; }

  RawInput raw;
  std::unique_ptr<Decompressor> decompressor = Decompressor::of(raw);
  Decompressor::Step step = Decompressor::Step::kMore;
  std::string bytes;
  bool bytes_are_taken = false;
  TextDecoder decoder;
};

InputFile::InputFile(std::string path) : InputFile{std::make_unique<Source>(std::move(path))} {}

InputFile::InputFile(std::string path, std::string bytes)
    : InputFile{std::make_unique<Source>(std::move(path), std::move(bytes))} {}

InputFile::InputFile(std::unique_ptr<Source> source) : source_{std::move(source)} {
  stream_.exceptions(std::ios::badbit);  // Or the stream would swallow our errors.
  read_bytes(kHeadBytes);
  if (head().find('\n') == std::string_view::npos && head().find('\r') != std::string_view::npos) line_end_ = '\r';
  is_cut_ = source_->step == Decompressor::Step::kCutOff;
}

InputFile::~InputFile() = default;

const std::string& InputFile::path() const { return source_->raw.path(); }

std::string_view InputFile::head() const {
  const std::string_view bytes = source_->bytes;
  return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, kHeadBytes);
}

void InputFile::read_bytes(std::size_t least) {
  Source& source = *source_;
  while (!source.has_ended() && source.bytes.size() < least) {
    source.step = source.decompressor->append_next(source.raw, source.bytes);
  }
  if (source.step == Decompressor::Step::kDamaged) {
    fail(fmt::format("the {} data is damaged", source.decompressor->name), "Copy the file again.");
  }
}

InputFile::int_type InputFile::underflow() {
  Source& source = *source_;
  while (gptr() == egptr()) {
    const bool is_first = !std::exchange(source.bytes_are_taken, true);
    if (!is_first && source.has_ended()) {
      check_end();
      return traits_type::eof();
    }
    if (!is_first) source.bytes.clear();
    read_bytes(kHeadBytes);
    const std::span<char> piece = is_decoded_ ? decode_piece() : std::span<char>{source.bytes};
    const std::size_t mark = is_first && source.bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    setg(piece.data(), piece.data() + mark, piece.data() + piece.size());
  }
  return traits_type::to_int_type(*gptr());
}

std::span<char> InputFile::decode_piece() {
  const std::string_view bytes = source_->bytes;
  const TextDecoder::Piece piece = source_->decoder.decode(bytes, source_->has_ended());
  if (first_bad_line_ != 0) return piece.text;
  const std::string_view good = bytes.substr(0, piece.bad_bytes.value_or(bytes.size()));
  for (auto end = good.find(line_end_); end != std::string_view::npos; end = good.find(line_end_, end + 1))
    ++good_lines_;
  if (!piece.bad_bytes) return piece.text;
  first_bad_line_ = good_lines_ + 1;
  if (is_log_) return piece.text;
  check_end();
  throw InputError{
      {path(), first_bad_line_},
      "this is not UTF-8 text",
      "Save the file in the encoding UTF-8, or convert it with 'iconv -f ENCODING -t UTF-8'. Excel's plain "
      "CSV is in WINDOWS-1252; its Unicode text and PowerShell's output are in UTF-16."};
}

void InputFile::check_end() {
  if (source_->step != Decompressor::Step::kCutOff) return;
  note_cut(fmt::format("the {} data is cut off", source_->decompressor->name), "Copy the file again.");
}

void InputFile::note_cut(std::string cause, std::string fix) {
  if (!is_log_) fail(std::move(cause), std::move(fix));
  is_cut_ = true;
}

std::vector<Diagnostic> InputFile::warnings() const {
  std::vector<Diagnostic> all;
  if (first_bad_line_ != 0) {
    all.push_back({{path(), first_bad_line_}, "this is not UTF-8 text; such bytes are read as \uFFFD, here and below"});
  }
  if (is_cut_) all.push_back({origin(), "the file is cut off; what comes before the cut is read"});
  return all;
}

std::optional<std::string> InputFile::all_bytes(std::size_t most) {
  read_bytes(most + 1);
  if (source_->bytes.size() > most) return std::nullopt;
  check_end();
  return std::move(source_->bytes);
}

std::optional<std::string_view> InputFile::next_line() {
  if (sgetc() == traits_type::eof()) return std::nullopt;
  ++line_;
  long_line_.clear();
  std::string_view line;
  do {
    const std::string_view rest{gptr(), egptr()};
    const std::size_t end = rest.find(line_end_);
    line_was_ended_ = end != std::string_view::npos;
    gbump(static_cast<int>(line_was_ended_ ? end + 1 : rest.size()));
    line = line_was_ended_ && long_line_.empty() ? rest.substr(0, end) : long_line_.append(rest.substr(0, end));
    if (line.size() > kLongestLine) fail("a line is longer than the limit of 32 MiB");
  } while (!line_was_ended_ && sgetc() != traits_type::eof());
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void InputFile::fail(std::string cause, std::string fix) const {
  throw InputError{origin(), std::move(cause), std::move(fix)};
}

}  // namespace fairway
