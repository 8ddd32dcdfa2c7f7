#include "sim/analysis/sweep/queue_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

bool is_listed(std::string_view path, const Properties& properties) {
  return path == "root" || std::ranges::count(children_of(parent_of(path), properties), path) > 0;
}

/// A queue that is made on demand is in no list, and yet may have settings.
bool may_exist(std::string_view path, const Properties& properties) {
  if (is_listed(path, properties)) return true;
  for (std::string_view above = parent_of(path); !above.empty(); above = parent_of(above)) {
    if (properties.find(queue_property(above, "auto-queue-creation-v2.enabled")) != nullptr) return true;
  }
  return false;
}

}  // namespace

std::string queue_property(std::string_view path, std::string_view setting) {
  return fmt::format("{}{}.{}", kCapacityPrefix, path, setting);
}

std::vector<std::string> children_of(std::string_view parent, const Properties& properties) {
  const Property* listed = properties.find(queue_property(parent, "queues"));
  std::vector<std::string> children = split_list(listed != nullptr ? listed->value : "");
  for (std::string& child : children) child = fmt::format("{}.{}", parent, child);
  return children;
}

std::string resolve_property(const std::string& typed, const Properties& properties, const std::string& flag) {
  std::string missing_queue;
  for (const std::string& key : {typed, std::string{kCapacityPrefix} + typed, queue_property("root", typed)}) {
    const std::optional<KnownKey> known = look_up_key(key);
    if (!known) continue;
    if (known->queue.empty() || known->in_template || may_exist(known->queue, properties)) return key;
    if (missing_queue.empty()) missing_queue = known->queue;
  }
  if (!missing_queue.empty()) {
    throw InputError{{flag}, "the config has no queue " + missing_queue, "give the queue's path from root"};
  }
  std::vector<std::string> names{"policy", "placement", "load", "seed", "nodes"};
  for (const PropertyInfo& info : property_table()) names.emplace_back(last_part_of(info.name));
  const std::string_view last = last_part_of(typed);
  const std::optional<std::string> nearest = nearest_word(last, names);
  throw InputError{{flag},
                   "'" + typed + "' is not a property of the scheduler",
                   nearest && *nearest != last
                       ? fmt::format("did you mean {}{}?", typed.substr(0, typed.size() - last.size()), *nearest)
                       : "write it as root.etl.capacity, or in full"};
}

std::optional<double> parse_number(std::string_view text) {
  text = strip_blanks(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::string spell_decimal(double number) { return fmt::format("{:.12g}", std::round(number * 1e9) / 1e9 + 0.0); }

}  // namespace fairway
