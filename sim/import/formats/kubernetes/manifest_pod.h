#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "scheduler/resource/resources.h"
#include "sim/import/formats/kubernetes/node_filter.h"
#include "sim/import/import_notes.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/kubernetes_quantity.h"

namespace fairway {

/// The field at the end of a path of keys, or null. Throws if something on the way is no map.
const YamlField* find_path(const YamlNode& node, std::initializer_list<std::string_view> keys);
std::string text_at(const YamlNode& node, std::initializer_list<std::string_view> keys, std::string_view absent = {});
std::optional<int> count_at(const YamlNode& node, std::initializer_list<std::string_view> keys);
std::span<const YamlNode* const> items_at(const YamlNode& node, std::initializer_list<std::string_view> keys);

/// Bytes, CPUs and GPUs, indexed as `Resources` is. Empty where a resource list does not name one.
using Amounts = std::array<std::optional<Nanos>, 3>;
/// The place in `Amounts` of a resource that Fairway reads.
std::optional<std::size_t> type_named(std::string_view name);

/// `list` may be null.
Amounts read_amounts(const YamlField* list, ImportNotes& notes);
/// In MiB and thousandths, rounded up.
Resources to_resources(const Amounts& amounts);

/// What a pod template asks of the scheduler.
struct Pod {
  Resources size;
  std::vector<int> ports;
  NodeFilter filter;
};

/// `owner` is a Pod, or a template for one.
Pod read_pod(const YamlNode& owner, ImportNotes& notes);

/// The time in a field such as metadata.creationTimestamp.
std::optional<Millis> time_at(const YamlNode& node, std::initializer_list<std::string_view> keys);

}  // namespace fairway
