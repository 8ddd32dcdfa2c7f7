#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>

#include "scheduler/base/diagnostic.h"

struct gzFile_s;

namespace fairway {

/// A UTF-8 file or pipe, plain or gzipped, read once from start to end. Throws `InputError`.
class InputFile : private std::streambuf {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{32} << 20;

  explicit InputFile(std::string path);
  ~InputFile() override;
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// The first 64 KiB. Only until reading starts.
  [[nodiscard]] std::string_view head() const { return {eback(), egptr()}; }
  [[nodiscard]] bool is_gzipped() const;

  /// For a parser that counts lines itself.
  std::istream& stream() { return stream_; }
  /// Without its ending, and valid until the next call.
  std::optional<std::string_view> next_line();
  /// False for a last line that the end of the file cut off.
  [[nodiscard]] bool line_was_ended() const { return line_was_ended_; }

  [[nodiscard]] int peek() { return sgetc(); }
  void skip_byte() {
    const int byte = sbumpc();
    line_ += line_was_ended_ ? 1 : 0;
    line_was_ended_ = byte == line_end_;
  }

  /// The line of what `next_line` or `skip_byte` last took.
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] Origin origin() const { return {path_, line_}; }
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;

 private:
  int_type underflow() override;

  std::string path_;
  gzFile_s* file_ = nullptr;
  std::string block_ = std::string(std::size_t{64} << 10, '\0');
  std::string long_line_;
  std::istream stream_{this};
  char line_end_ = '\n';
  int line_ = 0;
  bool line_was_ended_ = true;
};

}  // namespace fairway
