#include "sim/analysis/check/config_view.h"

#include <charconv>

#include <fmt/format.h>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

std::string_view default_of(std::string_view key) {
  const std::optional<KnownKey> known = look_up_key(key);
  return known ? known->info->default_value : "";
}

}  // namespace

std::string key_of_queue(std::string_view path, std::string_view name, std::string_view label) {
  if (label.empty()) return fmt::format("{}{}.{}", kCapacityPrefix, path, name);
  return fmt::format("{}{}.accessible-node-labels.{}.{}", kCapacityPrefix, path, label, name);
}

std::string_view parent_path(std::string_view path) {
  const auto dot = path.rfind('.');
  return dot == std::string_view::npos ? "" : path.substr(0, dot);
}

ConfigView::ConfigView(const Properties& properties) : properties_{properties} {
  for (std::vector<std::string> pending{"root"}; !pending.empty();) {
    const auto [queue, is_new] = children_.try_emplace(std::move(pending.back()));
    pending.pop_back();
    if (!is_new) continue;
    queue->second = split_list(text(key_of_queue(queue->first, "queues")));
    for (const std::string& name : queue->second) pending.push_back(fmt::format("{}.{}", queue->first, name));
  }
}

std::string_view ConfigView::text(std::string_view key) const {
  const Property* property = properties_.find(key);
  return property != nullptr ? java::trim(property->value) : default_of(key);
}

bool ConfigView::flag(std::string_view key) const {
  const std::string value = lower_case(text(key));
  return value == "true" || (value != "false" && default_of(key) == "true");
}

double ConfigView::number(std::string_view key) const {
  std::string_view value = text(key);
  if (value.starts_with('+')) value.remove_prefix(1);
  double number = 0;
  std::from_chars(value.data(), value.data() + value.size(), number);
  return number;
}

Origin ConfigView::origin(std::string_view key) const {
  std::vector<std::string> candidates{std::string{key}};
  if (const std::optional<KnownKey> known = look_up_key(key); known && !known->queue.empty()) {
    candidates.push_back(key_of_queue(known->queue, "capacity"));
    candidates.push_back(key_of_queue(parent_path(known->queue), "queues"));
  }
  candidates.push_back(key_of_queue("root", "queues"));
  for (const std::string& candidate : candidates) {
    if (const Property* property = properties_.find(candidate)) return property->origin;
  }
  return {};
}

const std::vector<std::string>& ConfigView::children(std::string_view path) const {
  return children_.find(path)->second;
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
  return flag(key_of_queue(path, "auto-create-child-queue.enabled")) ||
         flag(key_of_queue(path, "auto-queue-creation-v2.enabled"));
}

}  // namespace fairway
