#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace fairway {

/// Bytes that only grow. All but the last few MiB lie in a temporary file that has no name, so none is left behind.
class SpillFile {
 public:
  SpillFile() = default;
  ~SpillFile();
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;

  void append(std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return spilled_ + tail_.size(); }
  /// Safe from many threads, while none appends.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const;

 private:
  void spill();

  int descriptor_ = -1;
  std::uint64_t spilled_ = 0;
  std::string tail_;
};

}  // namespace fairway
