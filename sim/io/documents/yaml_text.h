#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Quoted, unless every YAML reader takes it for this text as it is. Bytes that are not UTF-8 become U+FFFD.
std::string yaml_text(std::string_view text);
/// The same, but a number or a boolean stays bare.
std::string yaml_value(std::string_view text);
std::string yaml_list(const std::vector<std::string>& texts);

/// The `key: value` pairs of a map. Each `*_unless` adds nothing for the default.
class YamlPairs {
 public:
  /// `value` is YAML already.
  void add(std::string_view key, std::string_view value);
  void text_unless(std::string_view key, std::string_view text, std::string_view usual = {});
  void time_unless(std::string_view key, Millis time, Millis usual = 0);
  void number_unless(std::string_view key, std::int64_t number, std::int64_t usual = 0);
  void list(std::string_view key, const std::vector<std::string>& texts);
  void flag(std::string_view key, bool is_set);
  void size(const Resources& size, const ResourceTypes& types);

  [[nodiscard]] bool empty() const { return pairs_.empty(); }
  [[nodiscard]] std::string joined(std::string_view separator) const;
  [[nodiscard]] std::string in_braces() const { return "{" + joined(", ") + "}"; }

 private:
  std::vector<std::string> pairs_;
};

}  // namespace fairway
