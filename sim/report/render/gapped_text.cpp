#include "sim/report/render/gapped_text.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

/// A record of fixed size, so that a gap's index gives its place in the file.
struct Filling {
  std::int64_t offset = 0;
  std::array<char, GappedText::kMaxFilling + 1> text{};
};

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

[[noreturn]] void fail() {
  const std::string cause = std::generic_category().message(errno);
  throw InputError{{temporary_folder()}, "cannot write a temporary file: " + cause, "set TMPDIR to a folder with room"};
}

/// The file has no name once it is open, so it goes away however the process ends.
void open_temporary(std::fstream& file) {
  std::string path = temporary_folder() + "/fairway-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail();
  file.open(path, std::ios::in | std::ios::out | std::ios::binary);
  unlink(path.c_str());
  close(descriptor);
}

}  // namespace

GappedText::Gap GappedText::leave_gap() {
  if (gaps_ == 0) {
    flush();
    open_temporary(waiting_);
    open_temporary(fillings_);
  }
  return {gaps_++, waiting_bytes_ + std::ssize(buffer_)};
}

void GappedText::fill(const Gap& gap, std::string_view text) {
  assert(text.size() <= kMaxFilling);
  Filling filling{.offset = gap.offset};
  text.copy(filling.text.data(), kMaxFilling);
  fillings_.seekp(gap.index * static_cast<std::int64_t>(sizeof filling));
  fillings_.write(reinterpret_cast<const char*>(&filling), sizeof filling);
}

void GappedText::finish() {
  flush();
  if (gaps_ == 0) return;
  waiting_.seekg(0);
  fillings_.seekg(0);
  std::int64_t copied = 0;
  for (std::int64_t index = 0; index < gaps_; ++index) {
    Filling filling;
    fillings_.read(reinterpret_cast<char*>(&filling), sizeof filling);
    check_files();
    copy_waiting(filling.offset - copied);
    copied = filling.offset;
    out_ << filling.text.data();
  }
  copy_waiting(waiting_bytes_ - copied);
  check_files();
}

void GappedText::flush() {
  if (gaps_ == 0) {
    out_ << buffer_;
  } else {
    waiting_ << buffer_;
    waiting_bytes_ += std::ssize(buffer_);
    check_files();
  }
  buffer_.clear();
}

void GappedText::copy_waiting(std::int64_t bytes) {
  while (bytes > 0) {
    buffer_.resize(std::min(static_cast<std::size_t>(bytes), kFlushBytes));
    waiting_.read(buffer_.data(), std::ssize(buffer_));
    out_ << buffer_;
    bytes -= std::ssize(buffer_);
  }
  buffer_.clear();
}

void GappedText::check_files() const {
  if (!waiting_ || !fillings_) fail();
}

}  // namespace fairway
