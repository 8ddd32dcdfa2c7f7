#include "sim/import/assemble/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scheduler/base/draws.h"
#include "scheduler/base/quantities.h"
#include "sim/io/text/dates.h"
#include "sim/scenario/reading/app_reader.h"
#include "sim/scenario/workload/lone_run.h"

namespace fairway {
namespace {

using Detail = AppEvidence::Detail;

class Selector {
 public:
  explicit Selector(Findings& findings) : findings_{findings}, draws_{findings.options.seed.value_or(1)} {}

  Selection select() {
    if (findings_.apps.size() * findings_.options.scale > kMostApps) {
      throw InputError{{"--scale"}, fmt::format("the scenario would have more than the limit of {} apps", kMostApps)};
    }
    settle_repeated_names();
    const std::vector<Arrival> arrivals = sorted_arrivals();
    const Millis from = bound("--from", findings_.options.from).value_or(0);
    const Millis to = bound("--to", findings_.options.to).value_or(kForever);
    if (to <= from) throw InputError{{"--to"}, "it must come after --from and the workload's start"};
    for (std::size_t place = 0; place < arrivals.size(); ++place) {
      const Arrival& arrival = arrivals[place];
      if (arrival.at >= to) {
        findings_.notes.skipped("app", "submitted from --to on");
        continue;
      }
      AppSpec app = merged_app(arrival.index);
      shift_times(app, arrival.at - app.submit);
      if (!cut_at(from, app)) continue;
      const Millis next = place + 1 < arrivals.size() ? std::min(arrivals[place + 1].at, to) : arrival.at;
      const bool is_guess =
          detail(arrival.index) == Detail::kTotals && app.stages.size() == 1 && app.recorded.start && app.recorded.end;
      if (is_guess && findings_.options.scale == 1) selection_.from_totals.push_back(selection_.apps->size());
      add_scaled(app, app.running ? 0 : std::max<Millis>(next - from - app.submit, 0));
    }
    if (!arrivals.empty() && selection_.apps->size() == 0) {
      throw InputError{{findings_.options.scale < 1 ? "--scale" : "--from and --to"},
                       "no app is left",
                       fmt::format("The apps are submitted from {} to {}.", describe(arrivals.front().at),
                                   describe(arrivals.back().at))};
    }
    selection_.origin = start_ + from;
    selection_.end = to == kForever ? to : to - from;
    return selection_;
  }

 private:
  struct Arrival {
    Millis at;
    std::uint32_t index;
  };

  [[nodiscard]] std::string describe(Millis time) const {
    return start_ == 0 ? spell_time(time) : spell_date(start_ + time);
  }

  /// Of each app that several files know, keeps the most detailed account, or else the latest.
  void settle_repeated_names() {
    const PackedWorkload& apps = findings_.apps;
    is_dropped_.resize(apps.size());
    if (!findings_.apps.index_names()) return;
    std::map<std::uint32_t, std::uint32_t> best_by_first;
    std::map<std::uint32_t, int> uses_by_first;
    for (std::uint32_t index = 0; index < apps.size(); ++index) {
      const std::string name = apps.app(index).submission.name;
      const std::uint32_t first = apps.find(name).value_or(index);
      if (first == index) continue;
      if (!findings_.evidence[index].has_unique_id || !findings_.evidence[first].has_unique_id) {
        int& uses = uses_by_first.try_emplace(first, 1).first->second;
        while (apps.find(fmt::format("{}.{}", name, ++uses))) {
        }
        suffixes_[index] = uses;
        findings_.notes.assumed("app", "with the name of an earlier one: another app, so the name is numbered");
        continue;
      }
      std::uint32_t& best = best_by_first.try_emplace(first, first).first->second;
      const std::uint32_t loser = detail(index) >= detail(best) ? std::exchange(best, index) : index;
      is_dropped_[loser] = true;
      learn_time_zone(best, loser);
      if (detail(best) == Detail::kTasks && detail(loser) != Detail::kTasks && detail(loser) != Detail::kNothing)
        managers_account_[best] = loser;
      findings_.notes.skipped("record", "of an app that another record also describes");
    }
  }

  /// From an app that both a log and another record have, where the log's summaries have not told it.
  void learn_time_zone(std::uint32_t one, std::uint32_t other) {
    constexpr Millis kStep = 900'000;
    if (findings_.evidence[other].local_clock) std::swap(one, other);
    if (findings_.local_clock_offset || !findings_.evidence[one].local_clock || findings_.evidence[other].local_clock)
      return;
    if (detail(one) == Detail::kTotals) return;  // The log missed its submission.
    const Millis lead = findings_.apps.submit_time(one) - findings_.apps.submit_time(other);
    if (std::abs(lead) < 60 * kStep)
      findings_.local_clock_offset = std::llround(static_cast<double>(lead) / kStep) * kStep;
  }

  [[nodiscard]] Detail detail(std::uint32_t index) const { return findings_.evidence[index].detail; }

  [[nodiscard]] std::uint32_t submitter_of(std::uint32_t index) const {
    const auto account = managers_account_.find(index);
    return account == managers_account_.end() ? index : account->second;
  }

  /// An app's own log knows its tasks best, but the ResourceManager knows where and when it was submitted.
  [[nodiscard]] AppSpec merged_app(std::uint32_t index) const {
    AppSpec app = findings_.apps.app(index);
    if (const std::uint32_t other = submitter_of(index); other != index) {
      const AppSpec managed = findings_.apps.app(other);
      const std::optional<Request> master = app.submission.master;
      app.submission = managed.submission;
      if (detail(other) == Detail::kTotals && app.submission.master) app.submission.master = master;
      app.submit = managed.submit;
      app.recorded = managed.recorded;
    }
    if (const auto suffix = suffixes_.find(index); suffix != suffixes_.end()) {
      app.submission.name += fmt::format(".{}", suffix->second);
    }
    return app;
  }

  std::vector<Arrival> sorted_arrivals() {
    std::vector<Arrival> arrivals;
    arrivals.reserve(findings_.apps.size());
    Millis first_date = kForever;
    for (std::uint32_t index = 0; index < findings_.apps.size(); ++index) {
      if (is_dropped_[index]) continue;
      Millis at = findings_.apps.submit_time(submitter_of(index));
      const AppEvidence& evidence = findings_.evidence[submitter_of(index)];
      if (at >= kEarliestDate && !evidence.local_clock) at += findings_.local_clock_offset.value_or(0);
      if (at >= kEarliestDate) first_date = std::min(first_date, at);
      if (evidence.whole_seconds) {
        at += draws_.below(1000);
        findings_.notes.assumed("submit time", "in whole seconds: a seeded offset within the second (--seed)");
      }
      arrivals.push_back({at, index});
    }
    start_ = first_date == kForever ? 0 : first_date;
    for (Arrival& arrival : arrivals) arrival.at -= arrival.at >= kEarliestDate ? start_ : 0;
    // YARN numbers apps as they come, so its ids settle a tie in the same way whatever the order of the files.
    const auto tie_break = [&](const Arrival& arrival) {
      std::string name = findings_.apps.app(arrival.index).submission.name;
      if (!name.starts_with("application_")) name.clear();
      return std::tuple{name.size(), name, arrival.index};
    };
    std::ranges::sort(arrivals, [&](const Arrival& left, const Arrival& right) {
      return left.at != right.at ? left.at < right.at : tie_break(left) < tie_break(right);
    });
    return arrivals;
  }

  [[nodiscard]] std::optional<Millis> bound(const std::string& flag, const std::string& text) const {
    if (text.empty()) return std::nullopt;
    std::optional<Date> date = parse_date(text);
    if (const auto time = parse_time(text)) {
      if (*time < kEarliestDate || *time == kForever) return time;
      date = {*time, true};
    }
    if (!date) {
      throw InputError{{flag}, quote(text) + " is neither a time nor a date", "Write it as 2h or 2024-03-01T10:00."};
    }
    if (start_ == 0) throw InputError{{flag}, "these files have no dates", "Give a time from their start, such as 2h."};
    return std::max<Millis>(
        0, date->since_1970 + (date->has_zone ? findings_.local_clock_offset.value_or(0) : 0) - start_);
  }

  /// Moves time 0 to `from`. False if the app is over by then.
  bool cut_at(Millis from, AppSpec& app) {
    const bool was_running = app.running;
    const bool is_left = start_from(from, app);
    if (!is_left) findings_.notes.skipped("app", "that ended before --from");
    if (app.running && !was_running)
      findings_.notes.assumed("app", "running at --from: the work left is in proportion to the time left");
    return is_left;
  }

  /// Copies arrive before the next app does, so the daily pattern stays.
  void add_scaled(AppSpec& app, Millis gap) {
    const double scale = findings_.options.scale;
    if (scale == 1) return selection_.apps->add(app);
    app.recorded = {};
    // Each queue carries its remainder over, so that it is scaled exactly, not just on average.
    const auto [owed, is_new] = owed_by_queue_.try_emplace(app.submission.queue);
    if (is_new) owed->second = draws_.uniform();
    owed->second += scale;
    std::vector<Millis> offsets(static_cast<std::size_t>(owed->second));
    owed->second -= static_cast<double>(offsets.size());
    for (std::size_t copy = 1; copy < offsets.size(); ++copy) offsets[copy] = draws_.below(gap);
    std::ranges::sort(offsets);

    const std::string name = app.submission.name;
    const Millis submit = app.submit;
    for (std::size_t copy = 0; copy < offsets.size(); ++copy) {
      if (copy > 0) app.submission.name = fmt::format("{}~{}", name, copy);
      app.submit = submit + offsets[copy];
      selection_.apps->add(app);
    }
  }

  Findings& findings_;
  Draws draws_;
  Selection selection_;
  Millis start_ = 0;
  std::vector<bool> is_dropped_;
  std::map<std::uint32_t, int> suffixes_;
  std::map<std::uint32_t, std::uint32_t> managers_account_;
  std::map<std::string, double> owed_by_queue_;
};

}  // namespace

Selection select_apps(Findings& findings) { return Selector{findings}.select(); }

}  // namespace fairway
