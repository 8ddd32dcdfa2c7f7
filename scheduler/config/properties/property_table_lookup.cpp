#include <algorithm>
#include <array>
#include <climits>
#include <vector>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {
namespace {

using Rows = std::span<const PropertyInfo>;

constexpr std::string_view kAnyQueueKey = "<key>";

/// What the placeholder of `pattern` stands for, if `text` matches.
std::optional<std::string_view> match(std::string_view pattern, std::string_view text) {
  const auto open = pattern.find('<');
  if (open == std::string_view::npos) return pattern == text ? std::optional{std::string_view{}} : std::nullopt;
  const std::string_view before = pattern.substr(0, open);
  const std::string_view after = pattern.substr(pattern.find('>') + 1);
  if (text.size() <= before.size() + after.size() || !text.starts_with(before) || !text.ends_with(after)) return {};
  return text.substr(before.size(), text.size() - before.size() - after.size());
}

std::optional<KnownKey> look_up_queue_property(std::string_view name, Rows rows) {
  for (const PropertyInfo& info : rows) {
    if (!info.is_of_queue()) continue;
    if (const auto placeholder = match(info.name, name)) return KnownKey{.info = &info, .placeholder = *placeholder};
  }
  return {};
}

/// The same in the table. A large tree has many thousands of keys, so only rows with the right first letter are tried.
std::optional<KnownKey> look_up_queue_property(std::string_view name) {
  static const auto kRowsByLetter = [] {
    std::array<std::vector<const PropertyInfo*>, UCHAR_MAX + 1> rows;
    for (const PropertyInfo& info : property_table()) {
      for (std::size_t letter = 0; info.is_of_queue() && letter < rows.size(); ++letter) {
        if (info.name.starts_with('<') || info.name.starts_with(static_cast<char>(letter)))
          rows[letter].push_back(&info);
      }
    }
    return rows;
  }();
  if (name.empty()) return {};
  for (const PropertyInfo* info : kRowsByLetter[static_cast<unsigned char>(name.front())]) {
    if (auto known = look_up_queue_property(name, {info, 1})) return known;
  }
  return {};
}

// A queue may be named like a property, so the shortest path that leaves a known property wins.
std::optional<KnownKey> look_up_queue_key(std::string_view path_and_name, Rows own_settings) {
  const auto look_up = [&](std::string_view name) {
    const std::optional<KnownKey> own = look_up_queue_property(name, own_settings);
    return own ? own : look_up_queue_property(name);
  };
  for (auto dot = path_and_name.find('.'); dot != std::string_view::npos; dot = path_and_name.find('.', dot + 1)) {
    std::optional<KnownKey> known = look_up(path_and_name.substr(dot + 1));
    if (!known) continue;
    const bool in_template = known->info->name.ends_with(kAnyQueueKey);
    if (in_template) known = look_up(known->placeholder);
    if (known) {
      known->queue = path_and_name.substr(0, dot);
      known->in_template = in_template;
    }
    return known;
  }
  return {};
}

bool departs_from_default(const PropertyInfo& info, std::string_view value) {
  const std::string given = java::to_lower(java::trim(value));
  if (info.is_flag() && given != "true" && given != "false") return false;
  return !given.empty() && given != java::to_lower(info.default_value);
}

}  // namespace

std::string_view prefix_of(PropertyScope scope) {
  if (scope == PropertyScope::kWholeKey) return "";
  if (scope == PropertyScope::kSite) return "yarn.";
  if (scope == PropertyScope::kPreemption) return "yarn.resourcemanager.monitor.capacity.preemption.";
  return "yarn.scheduler.capacity.";
}

std::optional<KnownKey> look_up_key(std::string_view key, Rows own_settings) {
  const std::string_view queue_prefix = prefix_of(PropertyScope::kAnyQueue);
  if (key.starts_with(queue_prefix) && key.substr(queue_prefix.size()).starts_with("root.")) {
    return look_up_queue_key(key.substr(queue_prefix.size()), own_settings);
  }
  for (const Rows rows : {own_settings, property_table()}) {
    for (const PropertyInfo& info : rows) {
      const std::string_view prefix = prefix_of(info.scope);
      if (info.is_of_queue() || !key.starts_with(prefix)) continue;
      if (const auto placeholder = match(info.name, key.substr(prefix.size()))) {
        return KnownKey{.info = &info, .placeholder = *placeholder};
      }
    }
  }
  return {};
}

std::optional<std::vector<KnownKey>> differing_limits(const Properties& left, const Properties& right) {
  std::vector<KnownKey> limits;
  for (const auto& [one, other] : {std::pair{&left, &right}, std::pair{&right, &left}}) {
    for (const auto& [key, property] : one->entries()) {
      const Property* counterpart = other->find(key);
      if (counterpart != nullptr && counterpart->value == property.value) continue;
      const std::optional<KnownKey> known = look_up_key(key);
      if (!known || !known->info->is_limit) return {};
      limits.push_back(*known);
    }
  }
  return limits;
}

bool bears_on_scheduling(std::string_view key) {
  // Whole families, so that `check` sees their misspelt members too.
  constexpr std::array<std::string_view, 5> kFamilies{"volcano.", "yarn.scheduler.", "yarn.resource-types",
                                                      "yarn.resourcemanager.monitor.",
                                                      "yarn.resourcemanager.scheduler.monitor."};
  if (std::ranges::any_of(kFamilies, [&](std::string_view family) { return key.starts_with(family); })) return true;
  const std::optional<KnownKey> known = look_up_key(key);
  return known && known->info->modelling != Modelling::kNoEffect;
}

std::optional<std::string_view> site_default(std::string_view key) {
  const std::optional<KnownKey> known = look_up_key(key);
  if (!known || known->info->scope != PropertyScope::kSite || !known->placeholder.empty()) return {};
  const std::string_view value = known->info->default_value;
  return value.empty() || value.starts_with('(') ? std::nullopt : std::optional{value};
}

void warn_of_unmodelled(const Properties& properties, const Warn& warn) {
  for (const auto& [key, property] : properties.entries()) {
    const std::optional<KnownKey> known = look_up_key(key);
    if (key == "yarn.scheduler.queue-placement-rules" && property.value.find('.') != std::string::npos) {
      warn({property.origin,
            key + " names a class, which is not modelled, so a real cluster may place apps otherwise."});
    }
    if (!known || known->info->modelling != Modelling::kNotModelled) continue;
    if (!departs_from_default(*known->info, property.value)) continue;
    warn({property.origin,
          key + " is not modelled, so a real cluster may decide otherwise. " + std::string{known->info->meaning}});
  }
}

}  // namespace fairway
