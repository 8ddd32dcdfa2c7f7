#include "sim/analysis/sweep/sweep.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace fairway {
namespace {

void summarise(SweepRow& row, Noise noise) {
  for (const TrialRun& trial : row.trials) {
    if (row.refusal.empty()) row.refusal = trial.refusal;
    row.passes += trial.passed() ? 1 : 0;
  }
  if (!row.refusal.empty()) return;
  for (std::size_t figure = 0; figure < row.trials.front().figures.size(); ++figure) {
    std::vector<double> values;
    values.reserve(row.trials.size());
    for (const TrialRun& trial : row.trials) values.push_back(trial.figures[figure]);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
      row.estimates.push_back({NAN, NAN, NAN});
      continue;
    }
    const double scale = std::max(std::ranges::max(values) / 100, 1e-9);
    row.estimates.push_back(noise == Noise::kRedraw ? Estimate::of_next_period(values, scale) : Estimate::of(values));
  }
}

std::pair<double, double> mean_and_deviation(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (count - 1))};
}

}  // namespace

Estimate Estimate::of(std::span<const double> values) {
  const auto [least, most] = std::ranges::minmax(values);
  if (least == most || most >= static_cast<double>(kForever)) return {most, most, most};
  const auto count = static_cast<double>(values.size());
  const auto [mean, deviation] = mean_and_deviation(values);
  const double margin = quantile(boost::math::students_t{count - 1}, 0.975) * deviation / std::sqrt(count);
  return {mean, std::max(mean - margin, 0.0), mean + margin};
}

// Waits are skewed, so the spread is taken of logarithms; `scale` keeps a figure of 0 among them.
Estimate Estimate::of_next_period(std::span<const double> values, double scale) {
  const Estimate plain = of(values);
  if (plain.low == plain.high) return plain;
  std::vector<double> logarithms;
  logarithms.reserve(values.size());
  for (const double value : values) logarithms.push_back(std::log1p(value / scale));
  const auto [mean, deviation] = mean_and_deviation(logarithms);
  // The period in hand and the next one both stray from the usual, which doubles the variance. However many seeds there
  // are, a bootstrap knows that variance from seven days only, and shows six sevenths of it.
  const double freedom = std::min(static_cast<double>(values.size()) - 1, 6.0);
  const double margin = quantile(boost::math::students_t{freedom}, 0.975) * deviation * std::sqrt(2.0 * 7 / 6);
  return {plain.mean, std::max(0.0, scale * std::expm1(mean - margin)), scale * std::expm1(mean + margin)};
}

Sweep run_sweep(const Grid& grid, Shard shard, Runner& runner, ResultsFile* results, const Progress& progress) {
  std::vector<const TrialRun*> kept;
  std::vector<Assignments> missing;
  for (std::size_t run = shard.index; run < grid.size(); run += shard.count) {
    Assignments change = grid.at(run);
    kept.push_back(results != nullptr ? results->find(change) : nullptr);
    if (kept.back() == nullptr) missing.push_back(std::move(change));
  }
  std::size_t done = kept.size() - missing.size();
  progress(done, kept.size());
  std::vector<TrialRun> fresh = runner.run(missing, [&](const TrialRun& trial) {
    if (results != nullptr) results->add(trial);
    progress(++done, kept.size());
  });

  Sweep sweep{grid.axes(), !grid.seeds().empty(), grid.noise()};
  auto next_fresh = fresh.begin();
  std::size_t last_config = grid.size();
  for (std::size_t place = 0; place < kept.size(); ++place) {
    const std::size_t config = (shard.index + place * shard.count) / grid.runs_per_config();
    if (std::exchange(last_config, config) != config) sweep.rows.emplace_back();
    sweep.rows.back().trials.push_back(kept[place] != nullptr ? TrialRun{*kept[place]} : std::move(*next_fresh++));
  }
  for (SweepRow& row : sweep.rows) {
    for (const Axis& axis : sweep.axes) row.values.push_back(row.trials.front().change.at(axis.key));
    summarise(row, sweep.noise);
  }
  return sweep;
}

}  // namespace fairway
