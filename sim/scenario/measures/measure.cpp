#include "sim/scenario/measures/measure.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "scheduler/base/time_units.h"
#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {

/// What a row of the table reads its value from.
struct MeasureSource {
  const GroupMetrics& group;
  const Metrics& run;
  std::string_view variant;

  [[nodiscard]] double statistic(const Distribution& times) const {
    if (times.count == 0) return NAN;
    if (variant == "mean") return static_cast<double>(times.mean);
    return static_cast<double>(variant == "p50" ? times.p50 : variant == "p95" ? times.p95 : times.max);
  }
  [[nodiscard]] std::optional<std::size_t> resource() const { return run.types.find(resource_type_name(variant)); }
  /// In GiB for memory, and otherwise in whole units.
  [[nodiscard]] double hours(std::size_t type) const {
    const auto unit = static_cast<double>(type == kMemory ? 1024 : run.types.scale(type));
    return group.use.mean[type] / unit * static_cast<double>(run.end - run.warmup) / kHour;
  }
};

namespace {

using Source = const MeasureSource&;
using Variants = MeasureInfo::Variants;
using enum MeasureUnit;
using enum MeasureInfo::Kind;

double real(std::int64_t value) { return static_cast<double>(value); }

double read_utilisation(Source from) {
  if (from.variant.empty()) return std::ranges::max(from.group.use.utilisation);
  const std::optional<std::size_t> type = from.resource();
  return type ? from.group.use.utilisation[*type] : NAN;
}

double read_usage(Source from) {
  const std::optional<std::size_t> type = from.resource();
  return type ? real(from.group.use.peak[*type]) / real(from.run.types.scale(*type)) : NAN;
}

double read_cost(Source from) {
  if (!from.run.prices) return NAN;
  double cost = 0;
  for (std::size_t type = 0; type < from.run.types.size(); ++type) cost += (*from.run.prices)[type] * from.hours(type);
  return cost;
}

template <GangSize size>
double read_gang_wait(Source from) {
  return from.statistic(from.group.gang_wait[static_cast<std::size_t>(size)]);
}

double read_outcome(Source from) {
  const auto* outcome = std::ranges::find(kAppOutcomes, from.variant, [](AppOutcome each) { return name_of(each); });
  return outcome == kAppOutcomes.end() ? NAN : real(from.group.count(*outcome));
}

// docs/cli.md says what each means.
constexpr MeasureInfo kMeasureTable[] = {
    {"wait", kTime, kDelay, [](Source from) { return from.statistic(from.group.wait); }, Variants::kStatistic},
    {"admission", kTime, kDelay, [](Source from) { return from.statistic(from.group.admission); },
     Variants::kStatistic},
    {"pending", kTime, kDelay, [](Source from) { return from.statistic(from.group.pending); }, Variants::kStatistic},
    {"run-time", kTime, kDelay, [](Source from) { return from.statistic(from.group.run_time); }, Variants::kStatistic},
    {"end", kTime, kDelay, [](Source from) { return from.group.apps > 0 ? real(from.group.end) : NAN; }},
    {"share", kFraction, kLevel, [](Source from) { return from.group.use.dominant_share; }},
    {"preemptions", kCount, kLoss, [](Source from) { return real(from.group.preempted.containers); }},
    {"lost-work", kTime, kLoss, [](Source from) { return real(from.group.preempted.work_ms); }},
    {"unfinished", kCount, kDelay,
     [](Source from) { return real(from.group.apps - from.group.count(AppOutcome::kFinished)); }},
    {"deadlines-missed", kCount, kDelay, [](Source from) { return real(from.group.deadlines_missed); }},
    {"utilisation", kFraction, kLevel, read_utilisation, Variants::kResource},
    {"usage", kAmount, kLevel, read_usage, Variants::kResource},
    {"outcome", kCount, kTally, read_outcome, Variants::kOutcome},
    {"gib-hours", kNumber, kTotal, [](Source from) { return from.hours(kMemory); }},
    {"vcore-hours", kNumber, kTotal, [](Source from) { return from.hours(kVcores); }},
    {"gpu-hours", kNumber, kTotal, [](Source from) { return from.hours(kGpus); }},
    {"cost", kNumber, kTotal, read_cost},
    {"gpu-hours-idle", kNumber, kLoss, [](Source from) { return from.group.gpu_waste.idle_ms / kHour; }},
    {"gpu-hours-lost", kNumber, kLoss, [](Source from) { return from.group.gpu_waste.lost_ms / kHour; }},
    {"quota-wait", kTime, kDelay, [](Source from) { return from.statistic(from.group.quota_wait); },
     Variants::kStatistic},
    {"small-gang-wait", kTime, kDelay, read_gang_wait<GangSize::kSmall>, Variants::kStatistic},
    {"medium-gang-wait", kTime, kDelay, read_gang_wait<GangSize::kMedium>, Variants::kStatistic},
    {"large-gang-wait", kTime, kDelay, read_gang_wait<GangSize::kLarge>, Variants::kStatistic},
};

constexpr std::string_view kStatistics[] = {"mean", "p50", "p95", "max"};

bool stands_alone(const MeasureInfo& info) {
  return info.variants <= Variants::kStatistic || (info.variants == Variants::kResource && info.unit == kFraction);
}

char joint_of(const MeasureInfo& info) { return info.variants == Variants::kStatistic ? '-' : '.'; }

bool has_variant(const MeasureInfo& info, std::string_view variant) {
  if (info.variants == Variants::kStatistic) return std::ranges::count(kStatistics, variant) > 0;
  if (info.variants != Variants::kOutcome) return info.variants == Variants::kResource;
  return std::ranges::any_of(kAppOutcomes, [&](AppOutcome outcome) { return name_of(outcome) == variant; });
}

}  // namespace

std::string_view name_of(SubjectKind kind) {
  constexpr std::string_view kNames[] = {"cluster", "queue", "user", "app"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::span<const MeasureInfo> measure_table() { return kMeasureTable; }

std::optional<Measure> Measure::find(std::string_view key) {
  constexpr std::string_view kAmerican = "utilization";
  if (key.starts_with(kAmerican)) return find("utilisation" + std::string{key.substr(kAmerican.size())});
  for (const MeasureInfo& info : kMeasureTable) {
    if (!key.starts_with(info.name)) continue;
    const std::string_view rest = key.substr(info.name.size());
    if (rest.empty() && stands_alone(info)) return Measure{&info};
    if (rest.size() > 1 && rest.front() == joint_of(info) && has_variant(info, rest.substr(1))) {
      return Measure{&info, std::string{rest.substr(1)}};
    }
  }
  return {};
}

Measure Measure::named(std::string_view key) {
  if (std::optional<Measure> measure = find(key)) return std::move(*measure);
  throw std::invalid_argument{"there is no measure " + std::string{key}};
}

std::string Measure::key() const {
  return variant.empty() ? std::string{info->name} : std::string{info->name} + joint_of(*info) + variant;
}

Measure Measure::as_taken_of(SubjectKind kind) const {
  if (info->variants != Variants::kStatistic) return *this;
  return {info, kind == SubjectKind::kApp ? "" : variant.empty() ? "max" : variant};
}

double Measure::of(const GroupMetrics& group, const Metrics& run) const { return info->read({group, run, variant}); }

std::vector<Measure> plain_measures_of_app() {
  std::vector<Measure> measures;
  for (const MeasureInfo& info : kMeasureTable) {
    if (stands_alone(info)) measures.push_back({&info});
  }
  return measures;
}

std::vector<Measure> plain_measures() {
  std::vector<Measure> measures;
  for (const Measure& bare : plain_measures_of_app()) {
    if (bare.info->variants != Variants::kStatistic) {
      measures.push_back(bare);
      continue;
    }
    for (const std::string_view statistic : kStatistics) measures.push_back({bare.info, std::string{statistic}});
  }
  return measures;
}

std::vector<Measure> all_measures(const ResourceTypes& types) {
  std::vector<Measure> measures = plain_measures();
  for (const MeasureInfo& info : kMeasureTable) {
    for (const AppOutcome outcome : kAppOutcomes) {
      if (info.variants == Variants::kOutcome) measures.push_back({&info, std::string{name_of(outcome)}});
    }
    for (std::size_t type = 0; info.variants == Variants::kResource && type < types.size(); ++type) {
      if (types.is_declared(type)) measures.push_back({&info, std::string{short_resource_name(types.name(type))}});
    }
  }
  return measures;
}

}  // namespace fairway
