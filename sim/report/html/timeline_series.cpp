#include "sim/report/html/timeline_series.h"

namespace fairway {

void SeriesSet::set(std::size_t index, Millis now, double level) {
  Series& series = series_[index];
  if (level == series.level) return;
  make_room(now);
  count_up_to(series, now);
  series.level = level;
}

void SeriesSet::finish(Millis end) {
  make_room(end);
  for (Series& series : series_) count_up_to(series, end);
  end_ = end;
}

double SeriesSet::mean(std::size_t index, std::size_t step) const {
  const std::vector<double>& sums = series_[index].sums;
  if (step >= sums.size()) return 0;
  return sums[step] / static_cast<double>(std::min(step_, end_ - static_cast<Millis>(step) * step_));
}

void SeriesSet::make_room(Millis now) {
  for (; (now - 1) / step_ >= most_steps_; step_ *= 2) {
    for (Series& series : series_) {
      std::vector<double>& sums = series.sums;
      for (std::size_t step = 0; step < sums.size(); ++step) {
        sums[step / 2] = sums[step] + (step % 2 == 0 ? 0 : sums[step / 2]);
      }
      sums.resize((sums.size() + 1) / 2);
    }
  }
}

void SeriesSet::count_up_to(Series& series, Millis now) const {
  for (Millis from = series.counted_to; from < now && series.level != 0;) {
    const auto step = static_cast<std::size_t>(from / step_);
    const Millis to = std::min(now, (from / step_ + 1) * step_);
    if (step >= series.sums.size()) series.sums.resize(step + 1);
    series.sums[step] += series.level * static_cast<double>(to - from);
    from = to;
  }
  series.counted_to = now;
}

}  // namespace fairway
