#include "sim/io/files/decompressor.h"

#include <fmt/format.h>
#include <lz4frame.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <span>

#include "scheduler/base/diagnostic.h"

#define ZLIB_CONST
#include <zlib.h>

namespace fairway {
namespace {

constexpr std::size_t kStepBytes = std::size_t{64} << 10;

class Plain final : public Decompressor {
 public:
  Step append_next(RawInput& input, std::string& bytes) override {
    const std::string_view next = input.peek().substr(0, kStepBytes);
    bytes += next;
    input.skip(next.size());
    return next.empty() ? Step::kEnd : Step::kMore;
  }
};

/// A library that takes its input in pieces of any size. Frames may follow one another, as after `cat a.gz b.gz`.
class StreamDecompressor : public Decompressor {
 public:
  Step append_next(RawInput& input, std::string& bytes) final {
    const std::string_view packed = input.peek().substr(0, kStepBytes);
    if (packed.empty() && is_between_frames_) return Step::kEnd;
    const std::size_t held = bytes.size();
    bytes.resize(held + kStepBytes);
    const Progress progress = decompress(packed, std::span{bytes}.subspan(held));
    bytes.resize(held + progress.written);
    input.skip(progress.read);
    is_between_frames_ = progress.ends_frame;
    if (progress.is_damaged) return Step::kDamaged;
    return packed.empty() && progress.written == 0 && !progress.ends_frame ? Step::kCutOff : Step::kMore;
  }

 protected:
  struct Progress {
    std::size_t read = 0;
    std::size_t written = 0;
    bool ends_frame = false;
    bool is_damaged = false;
  };
  virtual Progress decompress(std::string_view packed, std::span<char> room) = 0;

  bool is_between_frames_ = false;
};

class Gzip final : public StreamDecompressor {
 public:
  Gzip() {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc{};
  }
  ~Gzip() override { inflateEnd(&stream_); }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;

 private:
  Progress decompress(std::string_view packed, std::span<char> room) override {
    // gzip itself passes over padding after the last member.
    if (is_between_frames_ && !packed.starts_with('\x1F')) return {.read = packed.size(), .ends_frame = true};
    stream_.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream_.avail_in = static_cast<uInt>(packed.size());
    stream_.next_out = reinterpret_cast<Bytef*>(room.data());
    stream_.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_STREAM_END) inflateReset(&stream_);
    return {packed.size() - stream_.avail_in, room.size() - stream_.avail_out, status == Z_STREAM_END,
            status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR};
  }

  z_stream stream_{};
};

class Zstd final : public StreamDecompressor {
  Progress decompress(std::string_view packed, std::span<char> room) override {
    if (!stream_) throw std::bad_alloc{};
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in);
    return {in.pos, out.pos, status == 0, ZSTD_isError(status) != 0};
  }

  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(), ZSTD_freeDStream};
};

class Lz4Frames final : public StreamDecompressor {
 public:
  Lz4Frames() {
    LZ4F_dctx* context = nullptr;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0) throw std::bad_alloc{};
    context_.reset(context);
  }

 private:
  Progress decompress(std::string_view packed, std::span<char> room) override {
    std::size_t read = packed.size();
    std::size_t written = room.size();
    const std::size_t status = LZ4F_decompress(context_.get(), room.data(), &written, packed.data(), &read, nullptr);
    return {read, written, status == 0, LZ4F_isError(status) != 0};
  }

  std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> context_{nullptr, LZ4F_freeDecompressionContext};
};

template <class Concrete>
std::unique_ptr<Decompressor> make_decompressor() {
  return std::make_unique<Concrete>();
}

struct Compression {
  std::string_view name;
  std::string_view magic;
  std::unique_ptr<Decompressor> (*make)() = nullptr;  ///< None for one that is only recognised.
};

constexpr Compression kCompressions[] = {{"gzip", "\x1F\x8B", make_decompressor<Gzip>},
                                         {"zstd", "\x28\xB5\x2F\xFD", make_decompressor<Zstd>},
                                         {"LZ4", "\x04\x22\x4D\x18", make_decompressor<Lz4Frames>},
                                         {"LZ4", "LZ4Block", make_lz4_block_decompressor},
                                         {"Snappy", "\x82SNAPPY", make_snappy_decompressor},
                                         {"LZF", {"ZV\0", 3}, make_lzf_decompressor},
                                         {"LZF", "ZV\1", make_lzf_decompressor},
                                         {"bzip2", "BZh"},
                                         {"xz", "\xFD\x37zXZ"},
                                         {"zip (as an Excel workbook is)", "PK\x03\x04"}};

}  // namespace

std::unique_ptr<Decompressor> Decompressor::of(RawInput& input) {
  const std::string_view head = input.peek(8);
  const auto* found =
      std::ranges::find_if(kCompressions, [&](const auto& each) { return head.starts_with(each.magic); });
  if (found == std::end(kCompressions)) return std::make_unique<Plain>();
  if (found->make == nullptr) {
    throw InputError{{input.path()},
                     fmt::format("the file is packed with {}", found->name),
                     "Unpack it first, or save a workbook as CSV. gzip, zstd, LZ4, Snappy and LZF are read."};
  }
  std::unique_ptr<Decompressor> decompressor = found->make();
  decompressor->name = found->name;
  return decompressor;
}

}  // namespace fairway
