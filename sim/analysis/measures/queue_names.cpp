#include "sim/analysis/measures/queue_names.h"

#include <algorithm>
#include <numeric>

namespace fairway {

bool names_queue(std::string_view name, std::string_view path) {
  if (name == "root" || name.starts_with("root.")) return name == path;
  return path.size() > name.size() && path.ends_with(name) && path[path.size() - name.size() - 1] == '.';
}

std::vector<std::string_view> names_of_queue(std::string_view path) {
  std::vector<std::string_view> names{path};
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    if (names_queue(path.substr(dot + 1), path)) names.push_back(path.substr(dot + 1));
  }
  return names;
}

std::vector<QueueId> queues_named(std::string_view name, const std::vector<QueueMetrics>& queues) {
  std::vector<QueueId> found;
  for (QueueId id = 0; id < queues.size(); ++id) {
    if (names_queue(name, queues[id].name)) found.push_back(id);
  }
  return found;
}

std::vector<QueueId> tree_order(const std::vector<QueueMetrics>& queues) {
  const auto dot_first = [](char left, char right) { return right != '.' && (left == '.' || left < right); };
  std::vector<QueueId> order(queues.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](QueueId left, QueueId right) {
    const std::string& first = queues[left].name;
    const std::string& second = queues[right].name;
    return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end(), dot_first);
  });
  return order;
}

}  // namespace fairway
