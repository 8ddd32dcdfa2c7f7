#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"
#include "scheduler/cluster/request.h"

namespace fairway {

/// A stage whose containers drain a pool of work together, as Spark's executors do.
struct ElasticSpec {
  Millis work = 0;  ///< Container time in all.
  int min_count = 0;
  Millis task = 30'000;
  Millis idle_timeout = 60'000;
};

struct StageSpec {
  std::string name = "tasks";
  Request request;
  int count = 1;  ///< Of an elastic stage, the most that it holds.
  Millis duration = 0;
  std::vector<StageIndex> after;
  Millis delay = 0;  ///< From being ready to asking.
  std::optional<ElasticSpec> elastic;
  bool reuse = false;                   ///< The next stage inherits its containers.
  std::optional<StageIndex> ends_with;  ///< Its tasks run until that stage is done.

  bool spread_gpus = false;
  std::string role;  ///< In the framework, where that is not the name.
  std::vector<int> ports;
};

/// When the app really ran, in an imported workload.
struct RecordedTimes {
  std::optional<Millis> start;
  std::optional<Millis> end;
};

/// How many times as long a gang's work takes when its tasks lie further apart, in thousandths.
struct Slowdown {
  static constexpr int kNone = 1000;
  int across_racks = kNone;
  int across_blocks = kNone;  ///< At least `across_racks`.

  [[nodiscard]] int at(NetworkLevel span) const {
    if (span == NetworkLevel::kRack) return kNone;
    return span == NetworkLevel::kBlock ? across_racks : across_blocks;
  }
};

struct AppSpec {
  Submission submission;
  Millis submit = 0;
  std::vector<StageSpec> stages;

  Millis master_startup = 0;
  Millis master_heartbeat = 0;  ///< 0: it hears and answers at once.
  Millis master_linger = 0;
  Millis master_duration = 0;  ///< The least that the master runs.

  std::vector<std::uint32_t> after;  ///< Apps, by index, that must finish before this one is submitted.
  std::optional<Millis> deadline;    ///< From `submit`.
  bool running = false;              ///< It holds its containers at time 0.

  bool rendezvous = false;
  Millis checkpoint = 0;  ///< 0: none.
  Millis restart_cost = 0;
  Slowdown slowdown;
  std::string framework;
  int port = 0;  ///< 0: the framework's own.

  RecordedTimes recorded;
  std::uint32_t file = 0;  ///< Which of the scenario's files lists it.
  int line = 0;
};

/// Moves the app's submission and recorded times, but none to before time 0.
inline void shift_times(AppSpec& app, Millis by) {
  const auto shift = [by](Millis& time) { time = time + by < 0 ? 0 : time + by; };
  shift(app.submit);
  if (app.recorded.start) shift(*app.recorded.start);
  if (app.recorded.end) shift(*app.recorded.end);
}

}  // namespace fairway
