#pragma once

#include <string>

#include "tests/support/run.h"

namespace fairway::testing {

/// A scenario under `hdrf`. `scheduler` holds further members of that map, and `rest` further top-level keys.
inline std::string hdrf_yaml(const std::string& nodes, const std::string& scheduler, const std::string& apps,
                             const std::string& rest = "") {
  return "cluster: {nodes: [" + nodes + "]}\nscheduler: {policy: hdrf, " + scheduler + "}\napps: [" + apps + "]\n" +
         rest;
}

inline Run run_hdrf(const std::string& nodes, const std::string& scheduler, const std::string& apps,
                    const std::string& rest = "") {
  return run_yaml(hdrf_yaml(nodes, scheduler, apps, rest));
}

/// An unmanaged app of one stage, with the comma that follows it in a list.
inline std::string job(const std::string& name, const std::string& keys, const std::string& stage) {
  return "{name: " + name + ", am: none, stages: [{" + stage + "}], " + keys + "},";
}

inline constexpr const char* kTenSlots = "{memory: 10Gi, vcores: 10}";
inline constexpr const char* kEqualQueues = "queues: {a: {weight: 1}, b: {weight: 1}}";
inline constexpr const char* kPreempting = "properties: {yarn.resourcemanager.scheduler.monitor.enable: true}";
inline constexpr const char* kManyLong = "count: 20, duration: 1h";

}  // namespace fairway::testing
