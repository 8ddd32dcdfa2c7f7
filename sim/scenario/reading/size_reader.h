#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scheduler/resource/resource_types.h"
#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// Reads `memory`, `vcores`, `gpus` and `resources`, and declares the types that it meets.
///
/// The last line of a file may bring its first fraction, so vcores and GPUs are read in thousandths, and
/// `to_whole_units` is applied afterwards if there was none.
class SizeReader {
 public:
  explicit SizeReader(ResourceTypes& types) : types_{types} {}

  Resources read(const YamlNode& map);
  /// The slot of a type, under any of its usual names.
  std::size_t declare(std::string_view name, const Origin& origin);
  [[nodiscard]] const std::optional<Origin>& first_fraction() const { return first_fraction_; }

 private:
  std::int64_t amount(std::size_t type, const YamlField& field);

  ResourceTypes& types_;
  std::optional<Origin> first_fraction_;
};

/// Hadoop's name for "memory" and "gpus"; any other name as it is.
std::string_view resource_type_name(std::string_view name);
/// The reverse.
std::string_view short_resource_name(std::string_view name);
/// The slot of a declared type, under any of its usual names. Throws `InputError`, blaming `field`.
std::size_t find_resource(const ResourceTypes& types, std::string_view name, const YamlField& field);

/// Rounds up.
inline void to_whole_units(Resources& size) {
  constexpr std::int64_t kScale = ResourceTypes::kFractionScale;
  for (const std::size_t type : {kVcores, kGpus}) size[type] = (size[type] + kScale - 1) / kScale;
}

}  // namespace fairway
