#pragma once

#include <array>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "scheduler/config/releases/differences.h"
#include "sim/analysis/diff/gate.h"
#include "sim/analysis/diff/run_figures.h"
#include "sim/scenario/change/noise.h"

namespace fairway {

inline constexpr std::size_t kBefore = 0;
inline constexpr std::size_t kAfter = 1;

struct GateResult {
  std::string rule;
  std::vector<Gate::Watched> watched;
  std::vector<Gate::Watched> broken;
};

/// What a change does.
struct Comparison {
  std::array<std::string, 2> labels;
  std::optional<std::vector<SettingChange>> settings;  ///< Unknown if a saved run lacks them.
  int runs = 1;
  std::uint64_t seed = 0;
  Millis jitter = 0;
  Noise noise = Noise::kJitter;
  std::vector<DifferenceInfo> release_differences;  ///< Those that change what happens.
  std::vector<std::string> remarks;
  std::vector<SubjectChange> subjects;  ///< The cluster, the queues by path, then users and apps by name.
  std::vector<GateResult> gates;

  [[nodiscard]] bool passed() const;
  /// Those of one kind with a real change, the largest first.
  [[nodiscard]] std::vector<const SubjectChange*> most_changed(SubjectKind kind) const;
};

/// Properties first, and then what follows from them.
std::vector<SettingChange> compare_settings(const RunSettings& before, const RunSettings& after);

/// Gathers the figures of pairs of runs, in any order and from any thread.
class PairedRuns {
 public:
  PairedRuns(std::size_t runs, MeasureLists measures) : runs_{runs}, measures_{std::move(measures)} {}

  /// Before `add`, for a measure that one side cannot give.
  void leave_out(SubjectKind kind, const std::string& key);
  void add(std::size_t side, std::size_t run, const std::vector<SubjectFigures>& figures);
  /// Fills `runs`, `subjects` and `gates`. Throws `InputError` for a gate that matches nothing.
  [[nodiscard]] Comparison compare(const std::vector<Gate>& gates) const;

 private:
  struct Row {
    std::string queue;
    std::array<std::string, 2> outcomes;
    std::vector<double> values;  ///< By measure, side and run.
  };

  [[nodiscard]] std::span<const double> series(const Row& row, std::size_t measure, std::size_t side) const;
  [[nodiscard]] std::vector<double> differences(const Row& row, std::size_t measure) const;
  [[nodiscard]] Change sum_up(const Row& row, std::size_t measure, const Measure& kind) const;
  void rule_out_noise(Comparison& comparison) const;

  std::size_t runs_;
  MeasureLists measures_;
  std::set<std::pair<SubjectKind, std::size_t>> left_out_;
  std::mutex mutex_;
  std::map<std::pair<SubjectKind, std::string>, Row> rows_;
};

}  // namespace fairway
