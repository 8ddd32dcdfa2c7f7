#include "sim/io/files/text_decoder.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace fairway {
namespace {

void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error{std::string{"cannot decode UTF-8: "} + u_errorName(status)};
}

void note_bad_bytes(const void* context, UConverterToUnicodeArgs* arguments, const char* bytes, std::int32_t size,
                    UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // The converter is being reset or closed.
  const char*& first = *static_cast<const char**>(const_cast<void*>(context));
  if (first == nullptr) first = arguments->source;
  UCNV_TO_U_CALLBACK_SUBSTITUTE(nullptr, arguments, bytes, size, reason, status);
}

}  // namespace

void TextDecoder::Close::operator()(UConverter* converter) const { ucnv_close(converter); }

TextDecoder::TextDecoder() {
  UErrorCode status = U_ZERO_ERROR;
  from_.reset(ucnv_open("UTF-8", &status));
  to_.reset(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from_.get(), note_bad_bytes, &bad_bytes_, nullptr, nullptr, &status);
  check_icu(status);
}

TextDecoder::Piece TextDecoder::decode(std::string_view bytes, bool is_last) {
  // U+FFFD takes three bytes, and the start of a character may be left from the last piece.
  text_.resize(std::max(text_.size(), 3 * (bytes.size() + 4)));
  char* written = text_.data();
  const char* read = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(to_.get(), from_.get(), &written, text_.data() + text_.size(), &read, bytes.data() + bytes.size(),
                 pivot_.data(), &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), /*reset=*/0,
                 static_cast<UBool>(is_last), &status);
  check_icu(status);
  Piece piece{{text_.data(), written}};
  if (bad_bytes_ != nullptr)
    piece.bad_bytes = static_cast<std::size_t>(std::exchange(bad_bytes_, nullptr) - bytes.data());
  return piece;
}

}  // namespace fairway
