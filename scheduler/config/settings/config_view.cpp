#include "scheduler/config/settings/config_view.h"

#include <fmt/format.h>

#include <charconv>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {

ConfigView::ConfigView(const Properties& properties, std::span<const PropertyInfo> own_settings)
    : properties_{properties}, own_settings_{own_settings} {
  for (std::vector<std::string> pending{"root"}; !pending.empty();) {
    const auto [queue, is_new] = children_.try_emplace(std::move(pending.back()));
    pending.pop_back();
    if (!is_new) continue;
    queue->second = java::trimmed_parts(stated(queue_key(queue->first, "queues")), ',');
    for (const std::string& name : queue->second) pending.push_back(fmt::format("{}.{}", queue->first, name));
  }
}

std::string ConfigView::stated(std::string_view key) const { return has(key) ? std::string{text(key)} : ""; }

std::optional<std::string> ConfigView::fallback_of(std::string_view key) const {
  const std::optional<KnownKey> known = look_up(key);
  if (!known || known->info->default_value != kSchedulersDefault) return {};
  return scheduler_key(known->info->name);
}

std::string_view ConfigView::default_of(std::string_view key) const {
  if (const auto fallback = fallback_of(key)) return text(*fallback);
  const std::optional<KnownKey> known = look_up(key);
  return known ? known->info->default_value : "";
}

std::string_view ConfigView::text(std::string_view key) const {
  const Property* property = properties_.find(key);
  return property != nullptr ? java::trim(property->value) : default_of(key);
}

bool ConfigView::flag(std::string_view key) const {
  const std::string value = java::to_lower(text(key));
  return value == "true" || (value != "false" && default_of(key) == "true");
}

double ConfigView::number(std::string_view key) const {
  std::string_view value = text(key);
  if (value.starts_with('+')) value.remove_prefix(1);
  double number = 0;
  std::from_chars(value.data(), value.data() + value.size(), number);
  return number;
}

std::string ConfigView::key_in_force(std::string_view key) const {
  const std::optional<std::string> fallback = has(key) ? std::nullopt : fallback_of(key);
  return fallback && has(*fallback) ? *fallback : std::string{key};
}

std::string ConfigView::inherited(std::string_view queue, std::string_view name) const {
  for (; !queue.empty(); queue = parent_of(queue)) {
    if (const std::string here = key(queue, name); has(here)) return stated(here);
  }
  return {};
}

std::string ConfigView::key(std::string_view queue, std::string_view name) const {
  std::string own = queue_key(queue, name);
  if (has_queue(queue) || parent_of(queue).empty() || has(own)) return own;
  const bool is_managed = flag(queue_key(parent_of(queue), "auto-create-child-queue.enabled"));
  return queue_key(parent_of(queue), is_managed ? "leaf-queue-template." : "auto-queue-creation-v2.leaf-template.")
      .append(name);
}

Origin ConfigView::origin(std::string_view key) const {
  std::vector<std::string> candidates{std::string{key}};
  if (const std::optional<KnownKey> known = look_up(key); known && !known->queue.empty()) {
    candidates.push_back(queue_key(known->queue, "capacity"));
    candidates.push_back(queue_key(parent_of(known->queue), "queues"));
  }
  candidates.push_back(queue_key("root", "queues"));
  for (const std::string& candidate : candidates) {
    if (const Property* property = properties_.find(candidate)) return property->origin;
  }
  return {};
}

Setting ConfigView::changes_in(Setting setting) const {
  std::erase_if(setting, [&](const auto& entry) {
    // A template's defaults are not those of the table.
    const bool is_known = has(entry.first) || !look_up(entry.first).value_or(KnownKey{.in_template = true}).in_template;
    return is_known && text(entry.first) == entry.second;
  });
  return setting;
}

std::vector<std::string> ConfigView::queues() const {
  std::vector<std::string> paths;
  paths.reserve(children_.size());
  for (const auto& queue : children_) paths.push_back(queue.first);
  return paths;
}

bool ConfigView::may_have_queue(std::string_view path) const {
  const std::string_view deepest = deepest_queue(path);
  return deepest == path || path.substr(deepest.size()).starts_with(".*") || creates_queues(deepest);
}

const std::vector<std::string>& ConfigView::children(std::string_view path) const {
  static const std::vector<std::string> kNone;
  const auto queue = children_.find(path);
  return queue == children_.end() ? kNone : queue->second;
}

std::vector<std::string> ConfigView::child_paths(std::string_view path) const {
  std::vector<std::string> paths = children(path);
  for (std::string& name : paths) name = fmt::format("{}.{}", path, name);
  return paths;
}

std::vector<std::string> ConfigView::siblings(std::string_view path) const {
  std::vector<std::string> paths = child_paths(parent_of(path));
  std::erase(paths, path);
  return paths;
}

std::string_view ConfigView::deepest_queue(std::string_view dotted) const {
  std::string_view deepest;
  while (deepest.size() < dotted.size()) {
    const std::string_view deeper = dotted.substr(0, dotted.find('.', deepest.size() + 1));
    if (!has_queue(deeper)) break;
    deepest = deeper;
  }
  return deepest;
}

bool ConfigView::creates_queues(std::string_view path) const {
  return flag(queue_key(path, "auto-create-child-queue.enabled")) ||
         flag(queue_key(path, "auto-queue-creation-v2.enabled"));
}

}  // namespace fairway
