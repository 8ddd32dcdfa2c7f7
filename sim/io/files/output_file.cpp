#include "sim/io/files/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

namespace fs = std::filesystem;

/// The open drafts, where a signal handler can reach them.
std::array<std::atomic<const char*>, 32> drafts;

void replace_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void remove_drafts_and_end(int signal) {
  for (const std::atomic<const char*>& slot : drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool is_open_as(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat open {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &open) == 0 && named.st_dev == open.st_dev &&
         named.st_ino == open.st_ino;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_{std::move(path)} {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (names_standard_output(path_)) {
    stream_ = &std::cout;
  } else if (is_open_as(path_, STDERR_FILENO)) {
    stream_ = &std::cerr;
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_.open(path_, std::ios::binary);
    if (!file_) fail();
  } else {
    if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail();
    open_draft();
    if (fs::exists(status)) fs::permissions(draft_, status.permissions(), ignored);
  }
}

OutputFile::~OutputFile() {
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  replace_draft(draft_.c_str(), nullptr);
}

void OutputFile::open_draft() {
  static std::atomic<int> opened = 0;
  std::error_code unresolved;
  const fs::path target = fs::weakly_canonical(path_, unresolved);
  target_ = unresolved ? path_ : target.string();
  const std::string name = ".fairway-" + std::to_string(getpid()) + "-" + std::to_string(opened++) + ".part";
  draft_ = fs::path{target_}.replace_filename(name).string();
  file_.open(draft_, std::ios::binary);
  if (!file_) fail();
  replace_draft(nullptr, draft_.c_str());
}

void OutputFile::commit() {
  stream_->flush();
  if (file_.is_open()) file_.close();
  if (!*stream_ || (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0)) fail();
}

void OutputFile::fail() const {
  throw InputError{{path_}, "cannot write this file: " + std::generic_category().message(errno)};
}

bool OutputFile::names_standard_output(const std::string& path) {
  return path == "-" || (path != "/dev/null" && is_open_as(path, STDOUT_FILENO));
}

void OutputFile::remove_drafts_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(signal, remove_drafts_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace fairway
