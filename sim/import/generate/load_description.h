#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/draws.h"
#include "sim/import/importer.h"

namespace fairway {

/// One of some values, or a heavy-tailed one around a median.
struct Spread {
  std::vector<double> values;
  double sigma = 0;  ///< Of the logarithm.
  double most = 0;

  static Spread heavy_tailed(double median, double p95, double most);
  double draw(Draws& draws) const;
};

/// A kind of app in a generated workload.
struct AppKind {
  enum class Style : std::uint8_t { kBatch, kElastic, kGang };

  std::string name = "app";
  double share = 1;  ///< Of the arrivals.
  Style style = Style::kBatch;
  std::string queue;  ///< Empty: any, by its guarantee.
  std::vector<std::string> users;
  std::optional<int> priority;
  std::optional<std::string> label;
  Spread count = Spread::heavy_tailed(8, 80, 1000);
  Spread duration = Spread::heavy_tailed(120'000, 900'000, 14'400'000);
  Spread memory{{2048, 4096, 4096, 8192}};
  Spread vcores{{1}};
  Spread gpus{{0}};
  Millis checkpoint = 0;
  Millis restart_cost = 60'000;  ///< Of a gang.
};

struct LoadDescription {
  Millis span = 86'400'000;
  std::uint64_t seed = 1;
  double load = 0.7;  ///< The mean demand, as a share of the cluster. It serves without `apps_per_hour`.
  std::optional<double> apps_per_hour;
  double daily_swing = 0.4;
  Millis peak = 50'400'000;  ///< The busiest time of day.
  std::vector<AppKind> mix;
  std::optional<Millis> failure_every;
  Millis failure_lasts = 1'200'000;
};

/// Whether a file that starts so is a description.
bool is_load_description(std::string_view head);
/// Its `cluster:` and `scheduler:` go into `findings`. Throws `InputError`.
LoadDescription read_load_description(InputFile& file, Findings& findings, const Warn& warn);

}  // namespace fairway
