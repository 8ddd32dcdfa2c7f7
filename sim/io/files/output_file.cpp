#include "sim/io/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

#include "scheduler/base/diagnostic.h"
#include "sim/io/files/file_claims.h"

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
  const auto is_open = [](const std::atomic<const char*>& slot) { return slot.load() != nullptr; };
  if (signal == SIGPIPE && std::ranges::any_of(drafts, is_open)) return;
  OutputFile::remove_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool is_open_as(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat open {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &open) == 0 && named.st_dev == open.st_dev &&
         named.st_ino == open.st_ino;
}

std::string path_of_descriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

OutputFile::OutputFile(std::string path, const std::string& purpose) : path_{std::move(path)} {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (names_standard_output(path_)) {
    stream_ = &std::cout;
  } else if (is_open_as(path_, STDERR_FILENO)) {
    stream_ = &std::cerr;
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    claim_file(path_, purpose);
    is_pipe_ = fs::is_fifo(status);
    file_.open(path_, std::ios::binary);
    if (!file_) fail();
  } else {
    claim_file(path_, purpose);
    if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail();
    open_draft();
    if (fs::exists(status))
      fs::permissions(nameless_ < 0 ? draft_ : path_of_descriptor(nameless_), status.permissions(), ignored);
  }
}

OutputFile::~OutputFile() { forget_draft(); }

void OutputFile::forget_draft() {
  if (draft_.empty()) return;
  if (nameless_ >= 0) ::close(nameless_);
  unlink(draft_.c_str());
  replace_draft(draft_.c_str(), nullptr);
  draft_.clear();
}

void OutputFile::open_draft() {
  static std::atomic<int> opened = 0;
  std::error_code unresolved;
  const fs::path target = fs::weakly_canonical(fs::absolute(path_, unresolved), unresolved);
  target_ = unresolved ? path_ : target.string();
  const std::string name = ".fairway-" + std::to_string(getpid()) + "-" + std::to_string(opened++) + ".part";
  draft_ = fs::path{target_}.replace_filename(name).string();
  nameless_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (nameless_ >= 0) file_.open(path_of_descriptor(nameless_), std::ios::binary);
  if (!file_.is_open()) {  // NFS, for one, has no nameless files.
    if (nameless_ >= 0) ::close(std::exchange(nameless_, -1));
    file_.open(draft_, std::ios::binary);
  }
  if (!file_) fail();
  replace_draft(nullptr, draft_.c_str());
}

void OutputFile::close() {
  check_file_claims();
  if (stream_ != &file_) stream_->flush();
  if (file_.is_open()) file_.close();
  if (!*stream_ && !is_pipe_) fail();  // A pipe's reader may stop when it has seen enough.
}

void OutputFile::commit() {
  close();
  if (draft_.empty()) return;
  if (nameless_ >= 0) {
    unlink(draft_.c_str());
    const std::string nameless = path_of_descriptor(nameless_);
    if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
  }
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  forget_draft();
}

void OutputFile::fail() const {
  throw InputError{{path_}, "cannot write this file: " + std::generic_category().message(errno)};
}

bool OutputFile::names_standard_output(const std::string& path) {
  return path == "-" || (path != "/dev/null" && is_open_as(path, STDOUT_FILENO));
}

void OutputFile::remove_drafts() {
  for (const std::atomic<const char*>& slot : drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
}

void OutputFile::remove_drafts_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(signal, remove_drafts_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace fairway
