#include "sim/scenario/change/noise.h"

#include <algorithm>
#include <utility>

#include "sim/scenario/workload/edited_workload.h"

namespace fairway {
namespace {

/// One step of SplitMix64.
std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

Millis draw_delay(std::uint64_t seed, const std::string& name, Millis spread) {
  for (const char letter : name) seed = mix(seed ^ static_cast<unsigned char>(letter));
  return static_cast<Millis>(mix(seed) % static_cast<std::uint64_t>(spread + 1));
}

class DelayedWorkload final : public EditedWorkload {
 public:
  DelayedWorkload(const Scenario& scenario, std::uint64_t seed, Millis spread) : EditedWorkload{scenario.workload} {
    submit_times_.reserve(EditedWorkload::size());
    for (std::uint32_t index = 0; index < EditedWorkload::size(); ++index) {
      const AppSpec app = EditedWorkload::app(index);
      const Millis delay = app.running ? 0 : draw_delay(seed, app.submission.name, spread);
      submit_times_.push_back(std::min(app.submit + delay, std::max(app.submit, scenario.until)));
    }
  }

  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = EditedWorkload::app(index);
    shift_times(app, submit_times_[index] - app.submit);
    return app;
  }
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override { return submit_times_[index]; }

 private:
  std::vector<Millis> submit_times_;
};

}  // namespace

Scenario jittered(Scenario scenario, std::uint64_t seed, Millis spread) {
  scenario.heartbeat_seed = mix(seed) >> 1U;
  if (spread > 0) scenario.workload = std::make_shared<DelayedWorkload>(scenario, mix(seed), spread);
  return scenario;
}

std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t run) { return mix(mix(seed) + run); }

}  // namespace fairway
