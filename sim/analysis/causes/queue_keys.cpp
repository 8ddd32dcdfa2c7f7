#include "sim/analysis/causes/queue_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {

bool QueueKeys::is_listed(std::string_view queue) const {
  const std::string_view parent = parent_of(queue);
  return parent.empty() ||
         std::ranges::count(PropertyReader::of_queue(properties_, parent).list("queues"), last_part_of(queue)) > 0;
}

std::vector<std::string> QueueKeys::siblings(std::string_view queue) const {
  std::vector<std::string> paths;
  for (const std::string& name : PropertyReader::of_queue(properties_, parent_of(queue)).list("queues")) {
    if (name != last_part_of(queue)) paths.push_back(fmt::format("{}.{}", parent_of(queue), name));
  }
  return paths;
}

std::string QueueKeys::key(std::string_view queue, std::string_view name) const {
  std::string own = PropertyReader::of_queue(properties_, queue).key(name);
  if (is_listed(queue) || properties_.find(own) != nullptr) return own;
  const PropertyReader parent = PropertyReader::of_queue(properties_, parent_of(queue));
  const bool is_managed = parent.boolean("auto-create-child-queue.enabled", false);
  return parent.key(is_managed ? "leaf-queue-template." : "auto-queue-creation-v2.leaf-template.") + std::string{name};
}

std::string QueueKeys::text(std::string_view key) const { return PropertyReader{properties_}.trimmed(key); }

std::optional<double> QueueKeys::number(std::string_view key) const {
  const std::string value = text(key);
  double number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  return error == std::errc{} && end == value.data() + value.size() ? std::optional{number} : std::nullopt;
}

std::string QueueKeys::inherited(std::string_view queue, std::string_view name) const {
  for (; !queue.empty(); queue = parent_of(queue)) {
    if (const std::string here = key(queue, name); properties_.find(here) != nullptr) return text(here);
  }
  return {};
}

Setting QueueKeys::changes_in(Setting setting) const {
  std::erase_if(setting, [&](const auto& entry) {
    if (properties_.find(entry.first) != nullptr) return text(entry.first) == entry.second;
    // A template's defaults are not those of the table.
    const std::optional<KnownKey> known = look_up_key(entry.first);
    return known && !known->in_template && known->info->default_value == entry.second;
  });
  return setting;
}

std::string scheduler_key(std::string_view name) { return fmt::format("{}{}", kCapacityPrefix, name); }

std::string under_label(std::string_view label, std::string_view name) {
  return label.empty() ? std::string{name} : fmt::format("accessible-node-labels.{}.{}", label, name);
}

std::string spell_number(double number) { return fmt::format("{:.10g}", number); }

}  // namespace fairway
