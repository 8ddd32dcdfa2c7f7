#pragma once

// Fields of other programs' JSON, where a negative number means "unknown".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/io/documents/json_reader.h"
#include "sim/io/documents/yaml_node.h"

namespace fairway {

inline constexpr std::int64_t kLatestTime = 10'000'000'000'000;  ///< In the year 2286.
inline constexpr std::int64_t kMostMemoryMib = 2'000'000'000;
inline constexpr std::int64_t kMostCores = 1'000'000;

inline std::optional<std::int64_t> whole_at(const YamlNode& map, std::string_view key,
                                            std::int64_t most = kLatestTime) {
  const YamlField* field = map.find(key);
  if (field == nullptr || field->text().starts_with('-')) return std::nullopt;
  return field->whole(0, most);
}

inline std::int64_t required_whole(const YamlNode& map, std::string_view key, std::string_view what) {
  return map.require(key, what).whole(0, kLatestTime);
}

inline std::string_view text_at(const YamlNode& map, std::string_view key) {
  const YamlField* field = map.find(key);
  return field == nullptr ? "" : field->text();
}

inline std::string name_at(const YamlNode& map, std::string_view key, const std::string& otherwise = {}) {
  const YamlField* field = map.find(key);
  return field == nullptr || field->text().empty() ? otherwise : field->name();
}

/// A node with no keys where there is none.
inline const YamlNode& child_at(const YamlNode& map, std::string_view key) {
  static constexpr YamlNode kNothing;
  const YamlField* field = map.find(key);
  return field == nullptr ? kNothing : *field->value;
}

inline std::span<const YamlNode* const> items_at(const YamlNode& map, std::string_view key) {
  const YamlField* field = map.find(key);
  return field == nullptr ? std::span<const YamlNode* const>{} : field->items();
}

/// Whether the start of a file is JSON that has this key.
inline bool has_json_key(std::string_view head, std::string_view key) {
  return looks_like_json(head) && head.find('"' + std::string{key} + '"') != std::string_view::npos;
}

}  // namespace fairway
