#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/time.h"

namespace fairway {

struct YamlNode;

/// A key and its value. Each accessor throws an `InputError` that names the key if the value is not of that kind.
struct YamlField {
  std::string_view key;
  const YamlNode* value = nullptr;
  int line = 0;

  [[nodiscard]] std::string_view text() const;
  /// Text that is not empty and has no control characters.
  [[nodiscard]] std::string name() const;
  /// One name or a list of them.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] Millis time() const;
  [[nodiscard]] Millis finite_time() const;
  [[nodiscard]] std::int64_t memory_mib() const;
  /// The one of `words` that the value spells, in any letter case.
  [[nodiscard]] std::string_view one_of(std::span<const std::string_view> words) const;
  /// The items of a list. Nothing is no items, and anything else is one.
  [[nodiscard]] std::span<const YamlNode* const> items() const;
  /// The fields of a map, or none for nothing.
  [[nodiscard]] std::span<const YamlField> fields() const;

  [[nodiscard]] Origin origin() const;
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;
  /// Says what the value should have been, and what it is.
  [[noreturn]] void fail_expecting(std::string_view wanted, std::string fix = {}) const;
};

/// A value with its place in the file. Aliases and merge keys are already resolved.
struct YamlNode {
  enum class Kind : std::uint8_t { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  bool quoted = false;
  int line = 0;
  const std::string* file = nullptr;
  std::string_view text;
  std::span<const YamlNode* const> items;
  std::span<const YamlField> fields;

  [[nodiscard]] bool is_null() const { return kind == Kind::kNull; }
  [[nodiscard]] bool is_scalar() const { return kind == Kind::kScalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::kList; }
  [[nodiscard]] bool is_map() const { return kind == Kind::kMap; }

  /// Null if this is no map, or the key is absent or has no value.
  [[nodiscard]] const YamlField* find(std::string_view key) const {
    for (const YamlField& field : fields) {
      if (field.key == key) return field.value->is_null() ? nullptr : &field;
    }
    return nullptr;
  }
  /// As `find`, but throws. `what` names this map, as in "a stage".
  [[nodiscard]] const YamlField& require(std::string_view key, std::string_view what) const;
  /// Throws unless this is a map, or nothing, and has only `known` keys.
  void check_keys(std::string_view what, std::span<const std::string_view> known) const;

  [[nodiscard]] Origin origin() const { return {*file, line}; }
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;
};

/// Throws for a key that is not among `known`, and suggests the nearest.
[[noreturn]] void fail_unknown_key(const YamlField& field, std::string_view what,
                                   std::span<const std::string_view> known);
/// "Did you mean 'x'?", or nothing.
std::string suggest(std::string_view typed, const std::vector<std::string>& known);
/// A user's text in quotes, cut to a length that suits a message.
std::string quote(std::string_view text);

/// Owns nodes and their text, and frees them all at once.
class YamlArena {
 public:
  explicit YamlArena(const std::string& file) : file_{&file} {}

  std::string_view copy(std::string_view text);
  const YamlNode* null(int line);
  const YamlNode* scalar(std::string_view text, int line, bool quoted = false);
  const YamlNode* list(std::span<const YamlNode* const> items, int line);
  /// The keys must outlive the map.
  const YamlNode* map(std::span<const YamlField> fields, int line);
  void clear() { memory_.release(); }

 private:
  YamlNode* make(YamlNode::Kind kind, int line);
  template <class Item>
  std::span<const Item> copy_items(std::span<const Item> items);

  const std::string* file_;
  std::vector<std::byte> first_block_ = std::vector<std::byte>(std::size_t{16} << 10);
  std::pmr::monotonic_buffer_resource memory_{first_block_.data(), first_block_.size()};
};

}  // namespace fairway
