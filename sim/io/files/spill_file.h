#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace fairway {

/// The one kind of temporary file. All but the last MiB or so lies on disk, in a file that has no name, so none is
/// left behind. Throws `InputError`.
class SpillFile {
 public:
  SpillFile() = default;
  ~SpillFile();
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;

  void append(std::string_view bytes);
  /// Replaces bytes that one call of `append` gave.
  void overwrite(std::uint64_t offset, std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return spilled_ + tail_.size(); }
  /// Safe from many threads, while none appends.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const;

 private:
  void spill();
  void write_at(std::uint64_t offset, std::string_view bytes) const;

  int descriptor_ = -1;
  std::uint64_t spilled_ = 0;
  std::string tail_;
};

}  // namespace fairway
