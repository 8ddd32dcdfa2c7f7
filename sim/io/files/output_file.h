#pragma once

#include <fstream>
#include <string>

namespace fairway {

/// A file that appears whole or not at all: it is written as a draft beside `path`, and renamed by `commit`.
/// A pipe, a device and standard output ("-" or "/dev/stdout") are written directly.
class OutputFile {
 public:
  /// Throws `InputError` if the file cannot be written or has another `purpose`, so open it before long work.
  explicit OutputFile(std::string path, const std::string& purpose = "an output");
  /// Removes a draft that was not committed.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  std::ostream& stream() { return *stream_; }
  [[nodiscard]] bool has_draft() const { return !draft_.empty(); }
  /// Ends the writing. Throws `InputError` if any write failed, or if the command has read the file meanwhile.
  void close();
  /// The same, and then the file takes its place.
  void commit();

  static bool names_standard_output(const std::string& path);
  /// Has the signals that end the process remove every draft first. A broken pipe waits until no draft is open.
  static void remove_drafts_on_signals();
  /// For a process that is about to end. Safe in a signal handler.
  static void remove_drafts();

 private:
  [[noreturn]] void fail() const;
  void open_draft();
  void forget_draft();

  std::string path_;
  std::string target_;  ///< `path_` with its links followed.
  std::string draft_;   ///< Empty when the file is written directly.
  int nameless_ = -1;   ///< The draft, where it needs no name until `commit`. Then not even SIGKILL leaves it behind.
  bool is_pipe_ = false;
  std::ofstream file_;
  std::ostream* stream_ = &file_;
};

}  // namespace fairway
