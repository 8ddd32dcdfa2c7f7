#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/io/files/input_file.h"

namespace fairway {

/// Reads JSON objects that follow one another, bare or in one array, as trees with line numbers. Keys may repeat, as
/// they do in Hadoop's replies. The limits are `YamlReader`'s. Throws `InputError`.
struct JsonReader {
  std::function<void(const YamlNode& object)> on_object;
  /// The items of the lists under these keys go to `on_item` and are then forgotten, so the lists may be of any length.
  std::vector<std::string_view> streamed_keys;
  std::function<void(std::string_view key, const YamlNode& item)> on_item;

  void read(InputFile& file) const;
};

/// Whether text that starts so is JSON.
bool looks_like_json(std::string_view head);

}  // namespace fairway
