#pragma once

#include <string_view>

namespace fairway {

/// Empty for a path of one part.
constexpr std::string_view parent_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

constexpr std::string_view last_part_of(std::string_view path) { return path.substr(path.rfind('.') + 1); }

/// Whether `path` is `top` or below it.
constexpr bool is_within(std::string_view path, std::string_view top) {
  return path.starts_with(top) && (path.size() == top.size() || path[top.size()] == '.');
}

constexpr bool has_empty_part(std::string_view path) {
  return path.empty() || path.starts_with('.') || path.ends_with('.') || path.find("..") != std::string_view::npos;
}

}  // namespace fairway
