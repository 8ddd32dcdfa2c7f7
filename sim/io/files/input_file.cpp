#include "sim/io/files/input_file.h"

#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace fairway {

InputFile::InputFile(std::string path) : path_{std::move(path)}, file_{gzopen(path_.c_str(), "rbe")} {
  if (file_ == nullptr) fail("cannot open the file: " + std::generic_category().message(errno));
  stream_.exceptions(std::ios::badbit);  // Or the stream would swallow our errors.
  try {
    sgetc();
  } catch (const InputError&) {
    gzclose(file_);
    throw;
  }
  if (head().find('\n') == std::string_view::npos && head().find('\r') != std::string_view::npos) line_end_ = '\r';
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (head().starts_with(kByteOrderMark)) setg(gptr() + kByteOrderMark.size(), gptr() + kByteOrderMark.size(), egptr());
}

InputFile::~InputFile() { gzclose(file_); }

bool InputFile::is_gzipped() const { return gzdirect(file_) == 0; }

InputFile::int_type InputFile::underflow() {
  const int size = gzread(file_, block_.data(), static_cast<unsigned>(block_.size()));
  if (size > 0) {
    setg(block_.data(), block_.data(), block_.data() + size);
    return traits_type::to_int_type(block_.front());
  }
  int status = Z_OK;
  gzerror(file_, &status);
  if (status == Z_ERRNO) fail("cannot read the file: " + std::generic_category().message(errno));
  if (status != Z_OK) {
    fail(status == Z_BUF_ERROR ? "the gzip data is cut off" : "the gzip data is damaged", "Copy the file again.");
  }
  return traits_type::eof();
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
