#include "sim/import/shaping/task_groups.h"

#include <algorithm>

#include "sim/io/text/text.h"

namespace fairway {

void TaskGroups::add(const StageSpec& like, const TimedTask& task) {
  const auto [place, is_new] =
      places_.try_emplace({like.name, like.request.size.amounts, like.request.priority, like.delay}, groups_.size());
  if (is_new) groups_.push_back({like});
  groups_[place->second].tasks.push_back(task);
}

std::vector<StageSpec> TaskGroups::take_stages() {
  std::stable_partition(groups_.begin(), groups_.end(), [](const Group& group) { return group.like.name != "reduce"; });
  std::vector<StageSpec> stages;
  std::vector<StageIndex> maps;
  std::map<std::string, int> uses{{"am", 1}};
  for (Group& group : groups_) {
    const std::string kind = group.like.name;
    if (kind == "reduce") group.like.after = maps;
    if (const int use = ++uses[kind]; use > 1) group.like.name += "." + std::to_string(use);
    const std::vector<StageIndex> added = add_stages_by_duration(group.like, std::move(group.tasks), stages);
    if (kind == "map") maps.insert(maps.end(), added.begin(), added.end());
  }
  *this = {};
  return stages;
}

NodeSpec node_at(std::string_view location, const Resources& size) {
  const std::vector<std::string> parts = split_list(location, "/");
  NodeSpec node{.name = parts.empty() ? "node" : parts.back(), .size = size};
  if (parts.size() > 1) node.rack = parts[parts.size() - 2];
  return node;
}

}  // namespace fairway
