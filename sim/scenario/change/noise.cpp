#include "sim/scenario/change/noise.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "scheduler/base/draws.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/text.h"
#include "sim/scenario/change/workload_rewrite.h"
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

constexpr Millis kOneDay = 86'400'000;
constexpr std::string_view kNoiseNames[] = {"jitter", "sizes", "redraw"};
/// Of the logarithm of an app's run time, and of its number of tasks.
constexpr double kSizeSigma = 0.15;

std::uint64_t seed_of_name(std::uint64_t seed, const std::string& name) {
  for (const char letter : name) seed = mix(seed ^ static_cast<unsigned char>(letter));
  return mix(seed);
}

Millis draw_delay(std::uint64_t seed, const std::string& name, Millis spread) {
  return static_cast<Millis>(seed_of_name(seed, name) % static_cast<std::uint64_t>(spread + 1));
}

class ResizedWorkload final : public EditedWorkload {
 public:
  ResizedWorkload(const Scenario& scenario, std::uint64_t seed) : EditedWorkload{scenario.workload}, seed_{seed} {}

  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = EditedWorkload::app(index);
    Draws draws{seed_of_name(seed_, app.submission.name)};
    const double mean_one = std::exp(-kSizeSigma * kSizeSigma / 2);
    const double longer = draws.log_normal(mean_one, kSizeSigma);
    const double wider = draws.log_normal(mean_one, kSizeSigma);
    const auto times = [](Millis time, double factor) {
      return std::max<Millis>(1, std::llround(static_cast<double>(time) * factor));
    };
    for (StageSpec& stage : app.stages) {
      if (stage.elastic) stage.elastic->work = times(stage.elastic->work, longer * wider);
      if (stage.elastic || stage.duration == kForever) continue;
      stage.duration = times(stage.duration, longer);
      // A training job has the members that it is configured with.
      if (app.submission.gang_size == 0 && !app.rendezvous) stage.count = static_cast<int>(times(stage.count, wider));
    }
    return app;
  }
  [[nodiscard]] bool has_recorded_times() const override { return false; }

 private:
  std::uint64_t seed_;
};

std::set<std::uint32_t> apps_referred_to(const Scenario& scenario) {
  const Workload& workload = *scenario.workload;
  std::set<std::uint32_t> apps;
  for (const std::uint32_t index : workload.dependent_apps()) {
    const std::vector<std::uint32_t> after = workload.app(index).after;
    apps.insert(index);
    apps.insert(after.begin(), after.end());
  }
  for (const ScenarioEvent& event : scenario.events) {
    if (event.kill_app) apps.insert(*event.kill_app);
  }
  for (const Expectation& expectation : scenario.expectations) {
    if (const auto app = workload.find(expectation.name); app && expectation.subject == SubjectKind::kApp)
      apps.insert(*app);
  }
  return apps;
}

/// A bootstrap: each whole day is replaced by one drawn from all of them, or each app comes a Poisson number of times.
void redraw(Scenario& scenario, std::uint64_t seed) {
  constexpr Millis kCopyWindow = 3'600'000;
  const std::shared_ptr<const Workload> workload = scenario.workload;
  Millis last = 0;
  for (std::uint32_t index = 0; index < workload->size(); ++index) last = std::max(last, workload->submit_time(index));
  const Millis days = std::min<Millis>((last + kOneDay / 4) / kOneDay, 10'000);
  std::multimap<Millis, Millis> places_of_day;
  Draws draws{seed};
  for (Millis day = 0; day < days; ++day) places_of_day.emplace(draws.below(days), day);

  const std::set<std::uint32_t> fixed = apps_referred_to(scenario);
  WorkloadRewrite rewrite{scenario};
  std::map<std::pair<std::string, std::string>, std::optional<std::uint32_t>> stand_ins;
  for (std::uint32_t index = 0; index < workload->size(); ++index) {
    AppSpec app = workload->app(index);
    app.recorded = {};
    const Millis day = app.submit / kOneDay;
    const bool is_service = std::ranges::count(app.stages, kForever, &StageSpec::duration) > 0;
    std::vector<Millis> times;
    if (app.running || is_service || fixed.contains(index) || (days >= 3 && day >= days)) {
      times.push_back(app.submit);
    } else if (days >= 3) {
      for (auto [place, end] = places_of_day.equal_range(day); place != end; ++place)
        times.push_back(app.submit + (place->second - day) * kOneDay);
    } else {
      Draws own{seed_of_name(seed, app.submission.name)};
      const Millis window = std::min(kCopyWindow, last);
      for (double product = own.uniform(); product > std::exp(-1); product *= own.uniform()) {
        times.push_back(std::clamp<Millis>(app.submit + (times.empty() ? 0 : own.below(window) - window / 2), 0, last));
      }
    }
    auto& stand_in = stand_ins.try_emplace({app.submission.queue, app.submission.user}, index).first->second;
    if (!times.empty()) stand_in.reset();
    for (const Millis time : times) {
      app.submit = time;
      rewrite.add(index, app);
    }
  }
  // Every queue and user keeps an app, so that what is expected of them can be judged.
  for (const auto& [owner, index] : stand_ins) {
    if (index) rewrite.add(*index, workload->app(*index));
  }
  rewrite.finish();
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

Noise noise_named(const std::string& name, const Origin& origin) {
  const auto* known = std::ranges::find(kNoiseNames, lower_case(name));
  if (known == std::end(kNoiseNames))
    throw InputError{origin, "there is no noise '" + name + "'", "use jitter, sizes or redraw"};
  return static_cast<Noise>(known - std::begin(kNoiseNames));
}

std::string_view name_of(Noise noise) { return kNoiseNames[static_cast<std::size_t>(noise)]; }

std::string describe_noise(Noise noise, Millis jitter) {
  if (noise == Noise::kJitter) return "arrivals up to " + describe_time(jitter) + " late";
  return noise == Noise::kSizes ? "run times, sizes and arrivals varied"
                                : "the days or apps drawn anew, and their sizes varied";
}

Scenario with_noise(Scenario scenario, Noise noise, std::uint64_t seed, Millis jitter) {
  if (noise >= Noise::kRedraw) redraw(scenario, mix(seed + 1));
  if (noise >= Noise::kSizes) scenario.workload = std::make_shared<ResizedWorkload>(scenario, mix(seed + 2));
  return jittered(std::move(scenario), seed, jitter);
}

std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t run) { return mix(mix(seed) + run); }

}  // namespace fairway
