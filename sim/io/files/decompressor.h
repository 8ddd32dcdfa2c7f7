#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sim/io/files/raw_input.h"

namespace fairway {

/// Gives the bytes that a file holds, whether it is plain or compressed.
class Decompressor {
 public:
  enum class Step {
    kMore,
    kEnd,
    kCutOff,  ///< The file ends within compressed data, as one does that is still being written.
    kDamaged,
  };

  /// Told by the first bytes. Throws `InputError` for a kind of archive that is not read.
  static std::unique_ptr<Decompressor> of(RawInput& input);
  virtual ~Decompressor() = default;

  /// Appends the next few bytes, if there are any.
  virtual Step append_next(RawInput& input, std::string& bytes) = 0;

  std::string_view name;  ///< Such as "gzip"; empty for a plain file.
};

/// The formats of lz4-java, snappy-java and compress-lzf, in which Spark writes its event logs.
std::unique_ptr<Decompressor> make_lz4_block_decompressor();
std::unique_ptr<Decompressor> make_snappy_decompressor();
std::unique_ptr<Decompressor> make_lzf_decompressor();

}  // namespace fairway
