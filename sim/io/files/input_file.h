#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <optional>
#include <span>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {

/// A file or pipe, plain or compressed, read once from start to end as UTF-8 text. Every reader gets its file through
/// this class, which is how no output can take an input's place. Throws `InputError`.
class InputFile : private std::streambuf {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{32} << 20;

  explicit InputFile(std::string path);
  /// For a file that is in memory already. `path` names it in messages.
  InputFile(std::string path, std::string bytes);
  ~InputFile() override;
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  [[nodiscard]] const std::string& path() const;
  /// The first 64 KiB, not yet decoded, from which to tell the format. Only until reading starts.
  [[nodiscard]] std::string_view head() const;

  /// A log may be copied while it is written, and holds whatever programs printed. So from here on a cut end is no
  /// error, and bytes that are not text become U+FFFD. Call it before reading, and `warnings` after.
  void read_as_log() { is_log_ = true; }
  /// The data stops short: throws, unless this is a log.
  void note_cut(std::string cause, std::string fix);
  /// Whether the log stopped within its compressed data or a record. Known once it has been read to its end.
  [[nodiscard]] bool is_cut() const { return is_cut_; }
  /// What a log's reader was spared, for the user to hear of.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

  /// The whole file, not decoded, for a format that names its own encoding. In place of any other reading.
  /// Nothing if there are more than `most` bytes.
  std::optional<std::string> all_bytes(std::size_t most);
  /// For a library that decodes the bytes and counts the lines itself, as libyaml does. In place of any other reading.
  std::istream& byte_stream() {
    is_decoded_ = false;
    return stream_;
  }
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
  [[nodiscard]] Origin origin() const { return {path(), line_}; }
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;

 private:
  struct Source;

  explicit InputFile(std::unique_ptr<Source> source);
  int_type underflow() override;
  void read_bytes(std::size_t least);
  std::span<char> decode_piece();
  void check_end();

  std::unique_ptr<Source> source_;
  std::string long_line_;
  std::istream stream_{this};
  char line_end_ = '\n';
  int line_ = 0;
  int good_lines_ = 0;
  int first_bad_line_ = 0;
  bool line_was_ended_ = true;
  bool is_decoded_ = true;
  bool is_log_ = false;
  bool is_cut_ = false;
};

}  // namespace fairway
