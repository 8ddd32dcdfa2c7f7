#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "scheduler/base/time.h"

namespace fairway {

/// Levels that change over time, each kept as its exact mean over equal steps. The steps start a second long and
/// double whenever there would be too many, so memory does not grow with the run.
class SeriesSet {
 public:
  explicit SeriesSet(std::size_t most_steps = 2) : most_steps_{static_cast<Millis>(most_steps)} {}

  /// New series are 0 until they are set.
  void grow_to(std::size_t count) { series_.resize(std::max(count, series_.size())); }
  /// Takes effect at the next change. Steps that have been joined stay so.
  void limit_steps(std::size_t most) { most_steps_ = static_cast<Millis>(most); }
  /// Times never go back.
  void set(std::size_t index, Millis now, double level);
  void add(std::size_t index, Millis now, double amount) { set(index, now, series_[index].level + amount); }
  void finish(Millis end);

  // After `finish`.
  [[nodiscard]] Millis step() const { return step_; }
  [[nodiscard]] Millis end() const { return end_; }
  [[nodiscard]] std::size_t steps() const { return static_cast<std::size_t>((end_ + step_ - 1) / step_); }
  [[nodiscard]] double mean(std::size_t index, std::size_t step) const;

 private:
  struct Series {
    double level = 0;
    Millis counted_to = 0;
    std::vector<double> sums;  ///< Of level times milliseconds; absent ones are 0.
  };

  void make_room(Millis now);
  void count_up_to(Series& series, Millis now) const;

  Millis most_steps_;
  Millis step_ = 1000;
  Millis end_ = 0;
  std::vector<Series> series_;
};

}  // namespace fairway
