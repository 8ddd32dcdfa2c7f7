#include "sim/io/text/printable.h"

#include <unicode/utf.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace fairway {
namespace {

/// A negative `character` stands for bytes that are not UTF-8.
bool is_printable(UChar32 character) {
  return character >= ' ' && (character < 0x7F || character > 0x9F) && !U_IS_UNICODE_NONCHAR(character);
}

std::string masked(std::string_view text, bool keeps_line_ends) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    UChar32 character = 0;
    U8_NEXT(bytes, next, text.size(), character);
    shown += is_printable(character) || (keeps_line_ends && character == '\n') ? text.substr(start, next - start) : "?";
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return masked(text, false); }

std::string printable_lines(std::string_view text) { return masked(text, true); }

}  // namespace fairway
