#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/io/files/input_file.h"

namespace fairway {

/// Reads JSON objects that follow one another, bare or in one array, as trees with line numbers. Keys may repeat, as
/// they do in Hadoop's replies. The limits are `YamlReader`'s. Throws `InputError`.
/// In a file that is read as a log, a last object that is cut off is left out, and the file `is_cut`.
struct JsonReader {
  std::function<void(const YamlNode& object)> on_object;
  /// The items of the lists under these keys go to `on_item` and are then forgotten, so the lists may be of any length.
  std::vector<std::string_view> streamed_keys;
  std::function<void(std::string_view key, const YamlNode& item)> on_item;
  /// The values of these keys read as null, however large and deep they are.
  std::vector<std::string_view> skipped_keys;

  void read(InputFile& file) const;
};

/// Whether text that starts so is JSON.
bool looks_like_json(std::string_view head);

}  // namespace fairway
