#include "scheduler/config/settings/typed_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "scheduler/base/spelling.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/key_suggestions.h"

namespace fairway {
namespace {

std::vector<std::string> queues_named(std::string_view name, const ConfigView& config) {
  std::vector<std::string> paths = config.queues();
  std::erase_if(paths, [&](const std::string& path) { return last_part_of(path) != name; });
  return paths;
}

/// What `typed` might be short for, likeliest first.
std::vector<std::string> full_forms(std::string_view typed, const ConfigView& config) {
  std::vector<std::string> forms{std::string{typed}, scheduler_key(typed), queue_key("root", typed)};
  const std::vector<std::string> queues = queues_named(typed.substr(0, typed.find('.')), config);
  if (queues.size() == 1) forms.push_back(queue_key(parent_of(queues.front()), typed));
  for (const char* prefix : {"yarn.", "yarn.scheduler.", "yarn.resourcemanager."}) {
    forms.push_back(fmt::format("{}{}", prefix, typed));
  }
  forms.push_back(preemption_key(typed));
  return forms;
}

bool is_read(const std::string& key, const ConfigView& config) {
  const std::optional<KnownKey> known = config.look_up(key);
  return known && (known->queue.empty() || known->in_template || config.may_have_queue(known->queue));
}

bool is_variable(const std::string& key, const Properties& properties) {
  return std::ranges::any_of(properties.entries(), [reference = "${" + key + "}"](const auto& entry) {
    return entry.second.value.find(reference) != std::string::npos;
  });
}

}  // namespace

std::optional<std::string> find_key(std::string_view typed, const ConfigView& config) {
  if (is_read(std::string{typed}, config)) return std::string{typed};
  const std::vector<std::string> forms = full_forms(typed, config);
  const auto found = std::ranges::find_if(forms, [&](const std::string& key) { return is_read(key, config); });
  return found == forms.end() ? std::nullopt : std::optional{*found};
}

Diagnostic explain_unknown_key(std::string_view typed, const ConfigView& config, const Origin& origin) {
  const std::string unknown = fmt::format("'{}' is not a property of the scheduler", typed);
  const std::vector<std::string> forms = full_forms(typed, config);
  for (const std::string& key : forms) {
    const std::optional<std::string> meant = suggest_key(key, config);
    // A typo in the first half of a dotted setting looks like the name of a queue, so this comes first.
    if (!meant || !is_read(*meant, config) || (config.look_up(key) && short_key(*meant) == *meant)) continue;
    const std::optional<KnownKey> known = config.look_up(key);
    const std::optional<KnownKey> other = config.look_up(*meant);
    // The same setting of a parent is no near miss: the queue is what is wrong.
    if (known && other && known->info == other->info && is_within(known->queue, other->queue)) continue;
    const std::string_view left_out{key.data(), key.size() - typed.size()};
    const std::size_t start = meant->starts_with(left_out) ? left_out.size() : 0;
    return {origin, unknown, fmt::format("did you mean {}?", meant->substr(start))};
  }
  for (const std::string& key : forms) {
    const std::optional<KnownKey> known = config.look_up(key);
    if (!known) continue;
    const std::string_view parent = config.deepest_queue(known->queue);
    const std::string_view rest = known->queue.substr(parent.size() + 1);
    const std::string_view name = rest.substr(0, rest.find('.'));
    std::vector<std::string> meant = queues_named(name, config);
    if (const auto child = nearest_word(name, config.children(parent))) meant = {fmt::format("{}.{}", parent, *child)};
    return {
        origin, fmt::format("the config has no queue {}", known->queue),
        meant.empty() ? "give the queue's path from root" : fmt::format("did you mean {}?", fmt::join(meant, " or "))};
  }
  return {origin, unknown, "write it as root.etl.capacity, or in full"};
}

std::string resolve_key(std::string_view typed, const ConfigView& config, const std::string& flag) {
  if (auto key = find_key(typed, config)) return *std::move(key);
  throw InputError{explain_unknown_key(typed, config, {flag})};
}

Properties with_full_keys(const Properties& typed, const Properties& base, std::span<const PropertyInfo> own_settings,
                          const Warn& warn) {
  Properties resolved;
  Properties merged = base;
  std::vector<const Properties::Entries::value_type*> left;
  for (const auto& entry : typed.entries()) left.push_back(&entry);
  // A setting may be for a queue that another one adds.
  for (std::size_t before = left.size() + 1; !left.empty() && left.size() < before; merged.override_with(resolved)) {
    before = left.size();
    const ConfigView config{merged, own_settings};
    std::erase_if(left, [&](const auto* entry) {
      const std::optional<std::string> key = find_key(entry->first, config);
      if (key) resolved.set(*key, entry->second.value, entry->second.origin);
      return key.has_value();
    });
  }
  if (left.empty()) return resolved;

  const ConfigView config{merged, own_settings};
  for (const auto* entry : left) {
    const auto& [key, property] = *entry;
    resolved.set(key, property.value, property.origin);
    if (!warn || is_variable(key, merged)) continue;
    Diagnostic warning = explain_unknown_key(key, config, property.origin);
    warning.cause += ", so setting it changes nothing";
    warn(warning);
  }
  return resolved;
}

}  // namespace fairway
