#include "sim/import/assemble/queue_outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/config/queues/queue_tree.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

using Settings = std::map<std::string, std::string>;

/// Children take their keys first, so that what remains under a queue's prefix is its own.
void take_children(QueueOutline& parent, const std::string& path, int depth, Settings& rest) {
  const auto list = rest.find(queue_key(path, "queues"));
  if (list == rest.end() || depth > QueueTree::kMaxDepth / 2) return;
  const std::vector<std::string> names = split_list(list->second);
  const auto is_path = [](const std::string& name) { return name.find('.') != std::string::npos; };
  if (std::ranges::any_of(names, is_path) || std::set(names.begin(), names.end()).size() < names.size()) return;
  rest.erase(list);

  for (const std::string& name : names) {
    QueueOutline& child = parent.children.emplace_back(QueueOutline{name});
    const std::string child_path = fmt::format("{}.{}", path, name);
    take_children(child, child_path, depth + 1, rest);
    const std::string prefix = queue_key(child_path, "");
    for (auto entry = rest.lower_bound(prefix); entry != rest.end() && entry->first.starts_with(prefix);) {
      const std::string key = entry->first.substr(prefix.size());
      if (key == "queues") {
        ++entry;
        continue;
      }
      child.settings[key] = entry->second;
      entry = rest.erase(entry);
    }
  }
}

}  // namespace

bool lists_queues(const Properties& properties) { return properties.find(queue_key("root", "queues")) != nullptr; }

void list_queue(Properties& properties, std::string_view path) {
  for (std::size_t dot = path.rfind('.'); dot != std::string_view::npos; dot = path.rfind('.')) {
    const std::string name{path.substr(dot + 1)};
    path = path.substr(0, dot);
    const std::string key = queue_key(path, "queues");
    const Property* listed = properties.find(key);
    if (listed == nullptr) {
      properties.set(key, name);
    } else if (("," + listed->value + ",").find("," + name + ",") == std::string::npos) {
      properties.set(key, listed->value + "," + name);
    }
  }
}

QueueOutline QueueOutline::of(const Properties& properties) {
  QueueOutline root;
  for (const auto& [key, property] : properties.entries()) root.settings[key] = property.value;
  take_children(root, "root", 0, root.settings);
  return root;
}

std::size_t QueueOutline::count() const {
  std::size_t total = children.size();
  for (const QueueOutline& child : children) total += child.count();
  return total;
}

}  // namespace fairway
