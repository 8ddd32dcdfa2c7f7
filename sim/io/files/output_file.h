#pragma once

#include <fstream>
#include <string>

namespace fairway {

/// A file that appears whole or not at all: it is written as a draft beside `path`, and renamed by `commit`.
/// A pipe, a device and standard output ("-" or "/dev/stdout") are written directly.
class OutputFile {
 public:
  /// Throws `InputError` if the file cannot be written, so open it before long work.
  explicit OutputFile(std::string path);
  /// Removes a draft that was not committed.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  std::ostream& stream() { return *stream_; }
  /// Throws `InputError` if any write failed.
  void commit();

  static bool names_standard_output(const std::string& path);
  /// Has the signals that end the process remove every draft first.
  static void remove_drafts_on_signals();

 private:
  [[noreturn]] void fail() const;
  void open_draft();

  std::string path_;
  std::string target_;  ///< `path_` with its links followed.
  std::string draft_;   ///< Empty when the file is written directly.
  std::ofstream file_;
  std::ostream* stream_ = &file_;
};

}  // namespace fairway
