#include "sim/io/files/spill_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

constexpr std::size_t kMostInMemory = std::size_t{1} << 20;

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

[[noreturn]] void fail_to_spill() {
  const std::string reason = std::generic_category().message(errno);
  throw InputError{{temporary_folder()},
                   "cannot write a temporary file: " + reason,
                   "Set TMPDIR to a writable folder with free space."};
}

}  // namespace

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void SpillFile::append(std::string_view bytes) {
  if (tail_.size() + bytes.size() > kMostInMemory) spill();
  tail_ += bytes;
}

void SpillFile::spill() {
  if (descriptor_ < 0) {
    std::string path = temporary_folder() + "/fairway-XXXXXX";
    descriptor_ = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail_to_spill();
    unlink(path.c_str());
  }
  write_at(spilled_, tail_);
  spilled_ += tail_.size();
  tail_.clear();
}

void SpillFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  if (offset < spilled_) return write_at(offset, bytes);
  tail_.replace(offset - spilled_, bytes.size(), bytes);
}

void SpillFile::write_at(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0) fail_to_spill();
    bytes.remove_prefix(static_cast<std::size_t>(written));
    offset += static_cast<std::uint64_t>(written);
  }
}

std::string SpillFile::read(std::uint64_t offset, std::size_t size) const {
  if (offset >= spilled_) return tail_.substr(offset - spilled_, size);
  std::string bytes(std::min<std::uint64_t>(size, spilled_ - offset), '\0');
  if (pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) != std::ssize(bytes)) fail_to_spill();
  bytes.append(tail_, 0, size - bytes.size());
  return bytes;
}

}  // namespace fairway
