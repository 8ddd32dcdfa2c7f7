#pragma once

// The one table of measures. `expect:`, `--fail-on`, `sweep`, `tune` and the JSON all read it, so a row that is added
// in measure.cpp works in each of them.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

struct GroupMetrics;
struct MeasureSource;
struct Metrics;

/// The value of a time that never came. A measure that a run lacks is NaN.
inline constexpr auto kEndless = static_cast<double>(kForever);

/// What a measure is taken of.
enum class SubjectKind : std::uint8_t { kCluster, kQueue, kUser, kApp };
inline constexpr SubjectKind kSubjectKinds[] = {SubjectKind::kCluster, SubjectKind::kQueue, SubjectKind::kUser,
                                                SubjectKind::kApp};
std::string_view name_of(SubjectKind kind);

enum class MeasureUnit : std::uint8_t {
  kTime,      ///< In milliseconds.
  kFraction,  ///< From 0 to 1.
  kCount,
  kAmount,  ///< Of a resource: MiB, vcores, GPUs.
  kNumber,  ///< Hours of use, or money.
};

struct MeasureInfo {
  /// What may follow the name.
  enum class Variants : std::uint8_t {
    kNone,
    kStatistic,  ///< "-mean", "-p50", "-p95" or "-max", over the subject's apps. The bare name is the maximum.
    kResource,   ///< ".memory", ".gpus" and so on. A fraction may go without, and is then of the most used.
    kOutcome,    ///< ".finished", ".rejected" and so on.
  };
  enum class Kind : std::uint8_t {
    kDelay,  ///< More is worse, and waiting adds to it.
    kLoss,   ///< More is worse.
    kLevel,  ///< What is held, over the run or `at` one moment.
    kTotal,  ///< What is held, summed over time.
    kTally,  ///< Neither good nor bad.
  };

  std::string_view name;
  MeasureUnit unit;
  Kind kind;
  double (*read)(const MeasureSource&);
  Variants variants = Variants::kNone;

  [[nodiscard]] bool is_cost() const { return kind == Kind::kDelay || kind == Kind::kLoss; }
  /// Whether it rests on `ResourceUse`, which is kept for users and apps only on request.
  [[nodiscard]] bool is_use() const { return kind == Kind::kLevel || kind == Kind::kTotal; }
};

std::span<const MeasureInfo> measure_table();

/// A row of the table in one of its variants, such as "wait-p95" or "usage.memory".
struct Measure {
  const MeasureInfo* info = nullptr;
  std::string variant;

  /// Nothing for an unknown key. The name of a resource is not checked.
  static std::optional<Measure> find(std::string_view key);
  /// For a key that is known to be in the table.
  static Measure named(std::string_view key);

  [[nodiscard]] std::string key() const;
  [[nodiscard]] MeasureUnit unit() const { return info->unit; }
  /// In the one spelling that reports use: an app has a "wait", and a queue a "wait-max".
  [[nodiscard]] Measure as_taken_of(SubjectKind kind) const;
  /// `group` is the cluster, a queue, a user or one app of `run`.
  [[nodiscard]] double of(const GroupMetrics& group, const Metrics& run) const;

  /// A value as people type it for this measure: "2m", "80%", "64Gi".
  [[nodiscard]] std::optional<double> parse(std::string_view text) const;
  /// Rounded, for tables.
  [[nodiscard]] std::string describe(double value) const;
  /// Not rounded, or a near miss would read "wanted at most 2m, got 2m".
  [[nodiscard]] std::string describe_exactly(double value) const;

  bool operator==(const Measure&) const = default;
};

/// Every measure that needs no resource or outcome to be named, with each of its statistics.
std::vector<Measure> plain_measures();
/// The same for one app, which has no statistics.
std::vector<Measure> plain_measures_of_app();
/// The plain ones, and the others for each outcome and each resource of `types`.
std::vector<Measure> all_measures(const ResourceTypes& types);

}  // namespace fairway
