#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Writes one YAML document as it is given, and keeps none of it. Any text reads back as the same text.
///
///     yaml.open_map().key("nodes").open_list().open_map(YamlWriter::kOneLine).key("name").text(name);
///     yaml.close().close().close();
class YamlWriter {
 public:
  enum Layout { kLines, kOneLine };

  explicit YamlWriter(std::ostream& out);
  ~YamlWriter();

  /// A line above the document.
  YamlWriter& comment(std::string_view text);
  YamlWriter& open_map(Layout layout = kLines);
  YamlWriter& open_list(Layout layout = kLines);
  /// The innermost map or list. The outermost ends the document.
  YamlWriter& close();

  YamlWriter& key(std::string_view key);
  /// Quoted, unless every YAML reader takes it for this text as it is. Bytes that are not UTF-8 become U+FFFD.
  YamlWriter& text(std::string_view text);
  /// The same, but a boolean stays bare, and so does a number with or without a unit.
  YamlWriter& value(std::string_view text);
  YamlWriter& number(std::int64_t number) { return value(std::to_string(number)); }
  YamlWriter& time(Millis time);
  /// On one line.
  YamlWriter& texts(const std::vector<std::string>& texts);

  // A key with its value. Each writes nothing for the usual value, an empty list or a flag that is not set.
  void text_unless(std::string_view key, std::string_view text, std::string_view usual = {});
  void time_unless(std::string_view key, Millis time, Millis usual = 0);
  void number_unless(std::string_view key, std::int64_t number, std::int64_t usual = 0);
  void list(std::string_view key, const std::vector<std::string>& texts);
  void flag(std::string_view key, bool is_set);
  /// The keys `memory`, `vcores`, `gpus` and `resources`.
  void size(const Resources& size, const ResourceTypes& types);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fairway
