#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "sim/scenario/workload/lone_run.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// What a workload needs, for choosing the nodes and queues that its files leave open.
struct Demand {
  struct OfQueue {
    std::int64_t apps = 0;
    double memory_time = 0;
    std::set<std::string> users;
  };

  /// The apps must be in order of submission.
  explicit Demand(const Workload& apps);

  std::map<std::string, OfQueue> queues;
  std::set<std::string> labels;
  std::set<std::string> gpu_models;
  Resources largest_container;
  /// Each size that a gang has, with the most members of it. A mixed gang counts as of its largest.
  std::map<std::array<std::int64_t, kMaxResourceTypes>, std::int64_t> gangs;
  ResourceTime peak{};  ///< In use at once, with each app's use spread evenly over its run.
  std::int64_t tasks = 0;
  int highest_priority = 0;
  Millis last_submit = 0;
  bool has_masters = false;
  bool has_unlabelled = false;  ///< Some app's tasks name no label.
  bool has_fractions = false;
};

}  // namespace fairway
