#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct UConverter;

namespace fairway {

/// Turns bytes into text with ICU, piece by piece. The encoding is UTF-8: none is guessed, and no other is tried.
class TextDecoder {
 public:
  struct Piece {
    std::span<char> text;                  ///< Valid until the next call. U+FFFD stands for bytes that are not UTF-8.
    std::optional<std::size_t> bad_bytes;  ///< Where the first of those end, in the bytes that were given.
  };

  TextDecoder();
  TextDecoder(const TextDecoder&) = delete;
  TextDecoder& operator=(const TextDecoder&) = delete;

  Piece decode(std::string_view bytes, bool is_last);

 private:
  struct Close {
    void operator()(UConverter* converter) const;
  };

  std::unique_ptr<UConverter, Close> from_;
  std::unique_ptr<UConverter, Close> to_;
  std::array<char16_t, 1024> pivot_{};
  char16_t* pivot_read_ = pivot_.data();
  char16_t* pivot_written_ = pivot_.data();
  const char* bad_bytes_ = nullptr;
  std::string text_;
};

}  // namespace fairway
