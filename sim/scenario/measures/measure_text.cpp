// The values of measures, as people type and read them.

#include <fmt/format.h>

#include <cmath>

#include "scheduler/base/quantities.h"
#include "sim/io/text/figures.h"
#include "sim/scenario/measures/measure.h"

namespace fairway {
namespace {

bool is_memory(const Measure& measure) { return measure.variant == "memory" || measure.variant == "memory-mb"; }

std::optional<double> as_real(std::optional<std::int64_t> count, std::int64_t scale = 1) {
  if (!count || *count < 0) return {};
  return static_cast<double>(*count) / static_cast<double>(scale);
}

std::string describe_amount(const Measure& measure, double amount) {
  const std::int64_t whole = std::llround(amount);
  if (is_memory(measure)) {
    return whole % 1024 == 0 ? describe_count(whole / 1024) + " GiB" : describe_count(whole) + " MiB";
  }
  ResourceTypes types;
  types.allow_fractions();
  const std::size_t type =
      types.declare(measure.variant == "gpus" ? ResourceTypes::kGpuName : measure.variant).value_or(kVcores);
  return types.describe(type, std::llround(amount * static_cast<double>(types.scale(type))));
}

}  // namespace

std::optional<double> Measure::parse(std::string_view text) const {
  constexpr std::int64_t kMillionths = 1'000'000;
  if (unit() == MeasureUnit::kTime) return as_real(parse_time(text));
  if (unit() == MeasureUnit::kFraction) return parse_fraction(text);
  if (unit() == MeasureUnit::kCount) return as_real(parse_whole(text));
  if (is_memory(*this)) return as_real(parse_memory_mib(text));
  return as_real(parse_scaled(text, kMillionths), kMillionths);
}

std::string Measure::describe(double value) const {
  if (std::isnan(value)) return "-";
  if (unit() == MeasureUnit::kTime) return describe_time(value >= kEndless ? kForever : std::llround(value));
  if (unit() == MeasureUnit::kFraction) return describe_percent(value);
  if (unit() == MeasureUnit::kAmount) return describe_amount(*this, value);
  if (unit() == MeasureUnit::kNumber && value >= 1000) return describe_count(std::llround(value));
  return fmt::format("{}", std::round(value * 100) / 100);
}

std::string Measure::describe_exactly(double value) const {
  const std::int64_t whole = value >= kEndless ? kForever : std::llround(value);
  if (unit() == MeasureUnit::kTime) {
    return whole == kForever && info->name == "end" ? "never" : describe_time_exactly(whole);
  }
  if (unit() == MeasureUnit::kFraction) return fmt::format("{:.6g}%", value * 100);
  if (unit() == MeasureUnit::kAmount) return describe_amount(*this, value);
  return unit() == MeasureUnit::kCount ? describe_count(whole) : fmt::format("{}", std::round(value * 1e6) / 1e6);
}

}  // namespace fairway
