#include "sim/report/render/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "sim/io/text/figures.h"

namespace fairway {
namespace {

constexpr std::size_t kBarWidth = 24;
constexpr std::chrono::milliseconds kRedrawing{100};
constexpr std::chrono::seconds kTimeToKnowPace{2};
/// Reading the clock at every step would cost as much as the step.
constexpr std::uint64_t kStepsPerLook = 1024;

}  // namespace

void ProgressBar::show(double fraction, const std::string& note) {
  const Clock::time_point now = Clock::now();
  if (first_fraction_ < 0) {
    first_time_ = now;
    first_fraction_ = fraction;
  }
  if (now < next_drawing_) return;
  next_drawing_ = now + kRedrawing;
  is_drawn_ = true;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(fraction * kBarWidth), '#');
  terminal_ << fmt::format("{}[{:<{}}] {:3.0f}%  {}", kWipeLine, filled, kBarWidth, fraction * 100, note);
  if (now - first_time_ >= kTimeToKnowPace && fraction > first_fraction_) {
    const double spent_s = std::chrono::duration<double>{now - first_time_}.count();
    const double left_s = std::min(spent_s * (1 - fraction) / (fraction - first_fraction_), 1e9);
    terminal_ << ", about " << describe_time(std::llround(std::ceil(left_s)) * 1000) << " left";
  }
  terminal_ << std::flush;
}

Progress ProgressBar::counting(const std::string& noun) {
  return [this, noun](std::size_t done, std::size_t all) {
    if (all == 0) return;
    show(static_cast<double>(done) / static_cast<double>(all),
         describe_count(static_cast<std::int64_t>(done)) + " of " + count_of(static_cast<std::int64_t>(all), noun));
  };
}

void ProgressBar::wipe() {
  if (is_drawn_) terminal_ << kWipeLine << std::flush;
  is_drawn_ = false;
}

void RunProgress::settled(const RunView& run) {
  if (steps_++ % kStepsPerLook != 0) return;
  const Millis now = run.ledger().now();
  const std::uint32_t apps = run.scenario().workload->size();
  const double by_time = static_cast<double>(now) / static_cast<double>(std::max<Millis>(run.scenario().until, 1));
  const double by_apps = static_cast<double>(apps_ended_) / std::max(apps, 1U);
  bar_.show(std::max(by_time, by_apps), fmt::format("at {}, {} of {} ended", describe_time(now),
                                                    describe_count(apps_ended_), count_of(apps, "app")));
}

}  // namespace fairway
