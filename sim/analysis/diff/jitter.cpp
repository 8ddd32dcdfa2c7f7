#include "sim/analysis/diff/jitter.h"

#include <algorithm>
#include <utility>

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

class DelayedWorkload final : public Workload {
 public:
  DelayedWorkload(const Scenario& scenario, std::uint64_t seed, Millis spread) : plain_{scenario.workload} {
    submit_times_.reserve(plain_->size());
    for (std::uint32_t index = 0; index < plain_->size(); ++index) {
      const AppSpec app = plain_->app(index);
      const Millis delay = app.running ? 0 : draw_delay(seed, app.submission.name, spread);
      submit_times_.push_back(std::min(app.submit + delay, std::max(app.submit, scenario.until)));
    }
  }

  [[nodiscard]] std::uint32_t size() const override { return plain_->size(); }
  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = plain_->app(index);
    shift_times(app, submit_times_[index] - app.submit);
    return app;
  }
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override { return submit_times_[index]; }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const override { return plain_->find(name); }
  [[nodiscard]] const std::vector<std::uint32_t>& dependent_apps() const override { return plain_->dependent_apps(); }
  [[nodiscard]] bool has_recorded_times() const override { return plain_->has_recorded_times(); }

 private:
  std::shared_ptr<const Workload> plain_;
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
