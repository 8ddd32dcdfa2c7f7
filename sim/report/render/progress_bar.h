#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "sim/analysis/experiment/parallel.h"
#include "sim/engine/observer.h"

namespace fairway {

/// Returns a terminal's cursor to the start of an empty line.
inline constexpr std::string_view kWipeLine = "\r\x1b[K";

/// One line of a terminal that shows how far long work has come. Short work shows nothing.
class ProgressBar {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kDefaultDelay{500};

  explicit ProgressBar(std::ostream& terminal, Clock::duration delay = kDefaultDelay)
      : terminal_{terminal}, next_drawing_{Clock::now() + delay} {}
  ~ProgressBar() { wipe(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Draws at most ten times a second. Once the pace is known, the time left follows the note.
  void show(double fraction, const std::string& note);
  /// Shows how many of some pieces of work, each a `noun`, are done. The bar must outlive it.
  [[nodiscard]] Progress counting(const std::string& noun);
  void wipe();

 private:
  std::ostream& terminal_;
  Clock::time_point next_drawing_;
  // Of the first call, since resumed work starts part of the way.
  Clock::time_point first_time_;
  double first_fraction_ = -1;
  bool is_drawn_ = false;
};

/// Shows a run on a bar, by simulated time or by apps ended, whichever is further on.
class RunProgress final : public Observer {
 public:
  explicit RunProgress(ProgressBar& bar) : bar_{bar} {}

  void app_ended(const RunView& /*run*/, AppId /*app*/) override { ++apps_ended_; }
  void settled(const RunView& run) override;
  void run_ended(const RunView& /*run*/) override { bar_.wipe(); }

 private:
  ProgressBar& bar_;
  std::int64_t apps_ended_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace fairway
