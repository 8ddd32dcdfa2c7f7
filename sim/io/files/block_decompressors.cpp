// Java's compression libraries wrap each compressed block in a small header of their own.

#include <lz4.h>
#include <lzf.h>
#include <snappy.h>

#include <boost/endian/conversion.hpp>

#include "sim/io/files/decompressor.h"

namespace fairway {
namespace {

using boost::endian::load_big_u16;
using boost::endian::load_big_u32;
using boost::endian::load_little_u32;

/// lz4-java's own limit. A damaged length must not claim more memory.
constexpr std::size_t kLargestBlock = std::size_t{32} << 20;

const unsigned char* bytes_at(std::string_view text, std::size_t offset) {
  return reinterpret_cast<const unsigned char*>(text.data()) + offset;
}

char* grow_by(std::string& bytes, std::size_t size) {
  bytes.resize(bytes.size() + size);
  return bytes.data() + bytes.size() - size;
}

class BlockDecompressor : public Decompressor {
 public:
  Step append_next(RawInput& input, std::string& bytes) final {
    if (input.peek().empty()) return may_end_ ? Step::kEnd : Step::kCutOff;
    const std::string_view start = input.peek(shortest_header_);
    if (start.size() < shortest_header_) return Step::kCutOff;
    const std::size_t size = size_with_header(start);
    if (size == 0 || size > 2 * kLargestBlock) return Step::kDamaged;
    const std::string_view block = input.peek(size).substr(0, size);
    if (block.size() < size) return Step::kCutOff;
    input.skip(size);
    return append_block(block, bytes) ? Step::kMore : Step::kDamaged;
  }

 protected:
  explicit BlockDecompressor(std::size_t shortest_header) : shortest_header_{shortest_header} {}

  /// 0 if no block starts so.
  [[nodiscard]] virtual std::size_t size_with_header(std::string_view start) const = 0;
  virtual bool append_block(std::string_view block, std::string& bytes) = 0;

  bool may_end_ = true;

 private:
  std::size_t shortest_header_;
};

/// "LZ4Block", a method, then the stored size, the full size and a checksum. An empty block ends the stream.
class Lz4Blocks final : public BlockDecompressor {
 public:
  Lz4Blocks() : BlockDecompressor{kHeader} {}

 private:
  static constexpr std::size_t kHeader = 21;
  static constexpr unsigned kStoredAsItIs = 1;

  [[nodiscard]] std::size_t size_with_header(std::string_view start) const override {
    return start.starts_with("LZ4Block") ? kHeader + load_little_u32(bytes_at(start, 9)) : 0;
  }

  bool append_block(std::string_view block, std::string& bytes) override {
    const std::string_view stored = block.substr(kHeader);
    const std::size_t size = load_little_u32(bytes_at(block, 13));
    may_end_ = size == 0;
    if (*bytes_at(block, 8) >> 4U == kStoredAsItIs) {
      bytes += stored;
      return stored.size() == size;
    }
    const auto room = static_cast<int>(size);
    return size <= kLargestBlock &&
           LZ4_decompress_safe(stored.data(), grow_by(bytes, size), static_cast<int>(stored.size()), room) == room;
  }
};

/// A header of 16 bytes, which may come again, then each block after its stored size.
class SnappyBlocks final : public BlockDecompressor {
 public:
  SnappyBlocks() : BlockDecompressor{kHeader} {}

 private:
  static constexpr std::size_t kHeader = 4;
  static constexpr std::string_view kStreamStart = "\x82SNA";

  [[nodiscard]] std::size_t size_with_header(std::string_view start) const override {
    return start.starts_with(kStreamStart) ? 16 : kHeader + load_big_u32(bytes_at(start, 0));
  }

  bool append_block(std::string_view block, std::string& bytes) override {
    if (block.starts_with(kStreamStart)) return true;
    const std::string_view stored = block.substr(kHeader);
    std::size_t size = 0;
    return snappy::GetUncompressedLength(stored.data(), stored.size(), &size) && size <= kLargestBlock &&
           snappy::RawUncompress(stored.data(), stored.size(), grow_by(bytes, size));
  }
};

/// "ZV", whether the block is compressed, the stored size and, if it is, the full size.
class LzfBlocks final : public BlockDecompressor {
 public:
  LzfBlocks() : BlockDecompressor{kPlainHeader} {}

 private:
  static constexpr std::size_t kPlainHeader = 5;
  static constexpr std::size_t kHeader = 7;

  [[nodiscard]] std::size_t size_with_header(std::string_view start) const override {
    if (!start.starts_with("ZV") || *bytes_at(start, 2) > 1) return 0;
    return (start[2] == 0 ? kPlainHeader : kHeader) + load_big_u16(bytes_at(start, 3));
  }

  bool append_block(std::string_view block, std::string& bytes) override {
    if (block[2] == 0) {
      bytes += block.substr(kPlainHeader);
      return true;
    }
    const std::string_view stored = block.substr(kHeader);
    const unsigned size = load_big_u16(bytes_at(block, kPlainHeader));
    return !stored.empty() &&
           lzf_decompress(stored.data(), static_cast<unsigned>(stored.size()), grow_by(bytes, size), size) == size;
  }
};

}  // namespace

std::unique_ptr<Decompressor> make_lz4_block_decompressor() { return std::make_unique<Lz4Blocks>(); }
std::unique_ptr<Decompressor> make_snappy_decompressor() { return std::make_unique<SnappyBlocks>(); }
std::unique_ptr<Decompressor> make_lzf_decompressor() { return std::make_unique<LzfBlocks>(); }

}  // namespace fairway
