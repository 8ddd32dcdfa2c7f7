#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// Reads the documents of a YAML or JSON stream as trees. Throws `InputError`.
class YamlReader {
 public:
  static constexpr int kDeepestNesting = 200;
  static constexpr std::size_t kLongestScalar = std::size_t{4} << 20;
  /// Values in memory at once, which leaves out the items of a streamed list.
  static constexpr std::int64_t kMostValuesHeld = 5'000'000;
  /// Aliases may stand for this many values, and `kAliasedPerWritten` more for each that is written out.
  static constexpr std::int64_t kAliasAllowance = 1'000'000;
  static constexpr std::int64_t kAliasedPerWritten = 200;

  YamlReader(std::istream& input, std::string file);
  ~YamlReader();

  /// Hands each item of the top-level list `key` to `visit` and then forgets it. The document shows that list empty.
  void stream_list(std::string key, std::function<void(const YamlNode&)> visit);
  /// Null after the last. A document lives until the next is read.
  const YamlNode* next_document();
  /// Whether that top-level key of the last document defined any anchor.
  [[nodiscard]] bool defines_anchors(std::string_view key) const;

 private:
  class Builder;
  std::unique_ptr<Builder> builder_;
};

}  // namespace fairway
