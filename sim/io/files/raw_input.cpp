#include "sim/io/files/raw_input.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "scheduler/base/diagnostic.h"
#include "sim/io/files/file_claims.h"

namespace fairway {

RawInput::RawInput(std::string path) : path_{std::move(path)} {
  claim_file(path_, kAnInput);
  descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) throw InputError{{path_}, "cannot open the file: " + std::generic_category().message(errno)};
}

RawInput::~RawInput() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string_view RawInput::peek(std::size_t size) {
  constexpr std::size_t kStep = std::size_t{64} << 10;
  while (descriptor_ >= 0 && buffer_.size() - taken_ < size) {
    buffer_.erase(0, std::exchange(taken_, 0));
    const std::size_t held = buffer_.size();
    buffer_.resize(held + kStep);
    const ssize_t got = read(descriptor_, &buffer_[held], kStep);
    if (got < 0 && errno == EISDIR) throw InputError{{path_}, "this is a folder, not a file"};
    if (got < 0 && errno != EINTR) {
      throw InputError{{path_}, "cannot read the file: " + std::generic_category().message(errno)};
    }
    buffer_.resize(held + (got < 0 ? 0 : static_cast<std::size_t>(got)));
    if (got == 0) close(std::exchange(descriptor_, -1));
  }
  return std::string_view{buffer_}.substr(taken_);
}

}  // namespace fairway
