#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fairway {

/// The bytes of a file or pipe as they are stored. Readers use `InputFile`, which is built on this.
class RawInput {
 public:
  /// Throws `InputError`.
  explicit RawInput(std::string path);
  /// For a file that is in memory already.
  RawInput(std::string path, std::string bytes) : path_{std::move(path)}, buffer_{std::move(bytes)} {}
  ~RawInput();
  RawInput(const RawInput&) = delete;
  RawInput& operator=(const RawInput&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// At least `size` bytes, unless the file ends before. Valid until the next call.
  std::string_view peek(std::size_t size = 1);
  void skip(std::size_t size) { taken_ += size; }

 private:
  std::string path_;
  int descriptor_ = -1;  ///< None once the file has ended.
  std::string buffer_;
  std::size_t taken_ = 0;
};

}  // namespace fairway
