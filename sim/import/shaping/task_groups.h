#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "sim/import/shaping/stage_shaping.h"

namespace fairway {

/// Gathers a job's tasks by their kind, for traces that name the kind of each.
class TaskGroups {
 public:
  /// Tasks are of one kind if the stages that they are `like` agree in name, size, priority and delay.
  void add(const StageSpec& like, const TimedTask& task);
  /// Stages named "reduce" wait for those named "map". Leaves no tasks behind.
  std::vector<StageSpec> take_stages();

 private:
  struct Group {
    StageSpec like;
    std::vector<TimedTask> tasks;
  };
  using Key = std::tuple<std::string, std::array<std::int64_t, kMaxResourceTypes>, int, Millis>;

  std::vector<Group> groups_;
  std::map<Key, std::size_t> places_;
};

/// The node of a location such as "/rack/host".
NodeSpec node_at(std::string_view location, const Resources& size);

}  // namespace fairway
