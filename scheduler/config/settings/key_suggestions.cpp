#include "scheduler/config/settings/key_suggestions.h"

#include <vector>

#include <fmt/format.h>

#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

/// The pattern with its placeholder filled by the word that stands in that place in `typed`.
std::string filled_in(std::string_view pattern, std::string_view typed) {
  const auto open = pattern.find('<');
  if (open == std::string_view::npos) return std::string{pattern};
  for (const char letter : pattern.substr(0, open)) {
    if (letter == '.') typed.remove_prefix(typed.find('.') + 1);
  }
  const std::string_view after = pattern.substr(pattern.find('>') + 1);
  // What a placeholder stands for may hold dots, as yarn.io/gpu does.
  const std::string_view word = after.empty() ? typed : typed.substr(0, typed.rfind('.'));
  return fmt::format("{}{}{}", pattern.substr(0, open), word, after);
}

std::vector<PropertyInfo> known_settings(const ConfigView& config) {
  std::vector<PropertyInfo> rows{property_table().begin(), property_table().end()};
  rows.insert(rows.end(), config.own_settings().begin(), config.own_settings().end());
  return rows;
}

std::optional<std::string> nearest_queue_property(std::string_view typed, const ConfigView& config) {
  std::vector<std::string> names;
  for (const PropertyInfo& info : known_settings(config)) {
    if (!info.is_of_queue()) continue;
    if (info.name.ends_with("<key>")) {
      const std::string_view prefix = info.name.substr(0, info.name.find('<'));
      if (typed.starts_with(prefix) && typed.find("template.", prefix.size()) == std::string_view::npos) {
        const auto inner = nearest_queue_property(typed.substr(prefix.size()), config);
        return inner ? std::optional{std::string{prefix} + *inner} : std::nullopt;
      }
    }
    names.push_back(filled_in(info.name, typed));
  }
  // People shorten this word, which is further than a typo.
  if (typed.starts_with("max-")) {
    if (auto name = nearest_word(fmt::format("maximum{}", typed.substr(3)), names)) return name;
  }
  return nearest_word(typed, names);
}

/// Compares what follows the longest common run of whole words, so that a long prefix does not make all keys alike.
std::optional<std::string> nearest_global_key(std::string_view key, const ConfigView& config) {
  for (std::string_view stem = parent_of(key); !stem.empty(); stem = parent_of(stem)) {
    const std::string_view prefix = key.substr(0, stem.size() + 1);
    std::vector<std::string> endings;
    for (const PropertyInfo& info : known_settings(config)) {
      // A row that stands for a family of keys without effect would match nearly anything.
      if (info.is_of_queue() || (info.modelling == Modelling::kNoEffect && info.name.ends_with('>'))) continue;
      const std::string candidate = filled_in(fmt::format("{}{}", prefix_of(info.scope), info.name), key);
      if (candidate.starts_with(prefix)) endings.push_back(candidate.substr(prefix.size()));
    }
    if (endings.empty()) continue;
    const auto ending = nearest_word(key.substr(prefix.size()), endings);
    return ending ? std::optional{std::string{prefix} + *ending} : std::nullopt;
  }
  return {};
}

/// A real property under the wrong prefix, such as a preemption setting under yarn.scheduler.capacity.
std::optional<std::string> key_with_same_ending(std::string_view key) {
  for (const PropertyInfo& info : property_table()) {
    if (info.is_of_queue() || info.modelling == Modelling::kNoEffect) continue;
    const std::string_view name =
        info.name.starts_with("scheduler.") ? info.name.substr(info.name.find('.') + 1) : info.name;
    if (key.ends_with(fmt::format(".{}", name))) return fmt::format("{}{}", prefix_of(info.scope), info.name);
  }
  return {};
}

std::optional<std::string> find_suggestion(std::string_view key, const ConfigView& config) {
  if (key.starts_with(kCapacityPrefix)) {
    const std::string_view rest = key.substr(kCapacityPrefix.size());
    const std::string_view queue = config.deepest_queue(rest);
    if (!queue.empty() && queue != rest) {
      const std::string_view name = rest.substr(queue.size() + 1);
      if (const auto meant = nearest_queue_property(name, config)) return queue_key(queue, *meant);
      const std::string global = fmt::format("{}{}", kCapacityPrefix, name);
      return look_up_key(global) ? std::optional{global} : std::nullopt;
    }
    if (const std::string site = fmt::format("yarn.scheduler.{}", rest); look_up_key(site)) return site;
    // "root" left out, or misspelt.
    for (const std::string_view name : {rest, rest.substr(rest.find('.') + 1)}) {
      const std::string rooted = queue_key("root", name);
      const std::optional<KnownKey> known = look_up_key(rooted);
      if (known && config.has_queue(known->queue) &&
          (name == rest || nearest_word(rest.substr(0, rest.find('.')), {"root"}))) {
        return rooted;
      }
    }
  }
  if (auto meant = nearest_global_key(key, config)) return meant;
  if (auto meant = suggest_for_foreign_key(key)) return meant;
  return key_with_same_ending(key);
}

}  // namespace

std::optional<std::string> suggest_key(std::string_view key, const ConfigView& config) {
  std::optional<std::string> meant = find_suggestion(key, config);
  return meant != key ? meant : std::nullopt;
}

std::optional<std::string> suggest_for_foreign_key(std::string_view key) {
  static const std::vector<std::string> kWords{"yarn",    "scheduler", "capacity", "resourcemanager",
                                               "monitor", "enable",    "admin",    "resource-types"};
  constexpr int kLeadingWords = 4;
  std::size_t start = 0;
  for (int word = 0; word < kLeadingWords && start < key.size(); ++word) {
    const std::string_view typed = key.substr(start, key.find('.', start) - start);
    if (const auto meant = nearest_word(typed, kWords); meant && *meant != typed) {
      const std::string mended = fmt::format("{}{}{}", key.substr(0, start), *meant, key.substr(start + typed.size()));
      if (bears_on_scheduling(mended) && look_up_key(mended)) return mended;
    }
    start += typed.size() + 1;
  }
  return {};
}

}  // namespace fairway
