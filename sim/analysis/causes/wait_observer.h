#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scheduler/cluster/explainable.h"
#include "sim/analysis/causes/what_if/holdings.h"
#include "sim/engine/observer.h"

namespace fairway {

/// How far an app has come.
enum class Phase : std::uint8_t { kBeforeStart, kBeforeFirstTask, kRunning };
Phase phase_of(const App& app);

/// A stretch of one app's pending time that has one cause.
struct Spell {
  Reason reason{Cause::kHeartbeat};
  Millis from = 0;
  Millis to = 0;
  Phase phase = Phase::kBeforeStart;
  StageIndex stage = kMasterStage;  ///< The first of those that lacked containers.
  bool is_endless = false;          ///< The run ended at `to` only because nothing could change any more.

  bool is_under_guarantee = false;  ///< The app's queue. It is known only with the words.
  QueueId rival_queue = kNoId;      ///< The leaf that borrowed the room, or was served instead.
  std::uint32_t rival = kNoId;      ///< The app that was served instead, by its place in the workload.
  /// What the policy saw in its way, which lifting alone may not end the wait. Only limits on admission have words.
  Reason seen{Cause::kHeartbeat};

  [[nodiscard]] Millis length() const { return to - from; }
};

/// Gives every millisecond in which an app has an unmet ask to exactly one cause: the one whose lifting would give
/// it most at that instant. It asks after every change while its allowance lasts, and then less often.
class WaitObserver : public Observer {
 public:
  /// How many apps, nodes and containers it may look at before it begins to sample.
  static constexpr std::int64_t kUsualAllowance = 20'000'000;

  /// Without `detail` it only keeps the time, which is much quicker, and the spells' causes mean nothing.
  explicit WaitObserver(std::optional<Detail> detail, std::int64_t allowance = kUsualAllowance)
      : detail_{detail}, credit_{allowance} {}

  /// False once a change has passed without every pending app being asked about. The spells still add up exactly.
  [[nodiscard]] bool saw_every_change() const { return saw_every_change_; }
  /// The longest time between two rounds of questions in which changes passed unseen; 0 if none did.
  [[nodiscard]] Millis longest_unseen() const { return longest_unseen_; }

  void run_started(const RunView& run) override;
  void app_submitted(const RunView& run, AppId app) override;
  void asks_changed(const RunView& run, AppId app) override;
  void container_started(const RunView& run, ContainerId container) override;
  void container_ended(const RunView& run, ContainerId container) override;
  void app_ended(const RunView& run, AppId app) override;
  void settled(const RunView& run) override;
  void run_ended(const RunView& run) override;

 protected:
  /// Asked once, at the submission.
  [[nodiscard]] virtual bool follows(const App& /*app*/) const { return true; }
  /// An app's spells come in order. Only an endless one may be empty.
  virtual void waited(const RunView& run, AppId app, const Spell& spell) = 0;
  /// The app was rejected, or has failed.
  virtual void refused(const RunView& run, AppId app, const Reason& reason) = 0;

  /// The sum of the spells that are still open, as far as they lie after `from`.
  [[nodiscard]] Millis open_time(Millis from, Millis now) const;
  /// Closes every spell, and from then on follows no app.
  void stop_following(const RunView& run);
  [[nodiscard]] bool has_stopped() const { return has_stopped_; }
  [[nodiscard]] bool names_causes() const { return detail_.has_value(); }

 private:
  struct Followed {
    bool has_early_answer = false;  ///< Its cause was named before any other app had been served in its place.
    bool is_followed = false;
    std::uint32_t place = kNoId;  ///< In `pending_`.
    Spell spell;
    std::uint64_t first_serial = 0;  ///< Of the containers that have started since it last lacked none.
    std::uint64_t own_starts = 0;
  };

  void touch(AppId app);
  void review_touched(const RunView& run, Millis now);
  [[nodiscard]] std::vector<Reason> seen_by_policy(const RunView& run, const std::vector<AppId>& apps) const;
  void ask(const RunView& run, const std::vector<AppId>& apps, Millis since);
  /// How many containers other apps have been given since it began to wait.
  [[nodiscard]] std::uint64_t served_instead(const Followed& followed) const;
  void close_spell(const RunView& run, AppId app, Millis at);
  void stop_pending(const RunView& run, AppId app, Millis now);
  bool can_afford_round(const RunView& run);

  std::optional<Detail> detail_;
  std::int64_t credit_;
  const Explainable* explainable_ = nullptr;
  Holdings holdings_;
  std::vector<Followed> apps_;  ///< By `AppId`.
  std::vector<AppId> pending_;
  std::vector<AppId> touched_;
  std::vector<AppId> fresh_;  ///< Pending apps that have no cause yet.
  Millis last_change_ = 0;
  Millis last_round_ = 0;
  Millis longest_unseen_ = 0;
  bool has_stopped_ = false;
  bool is_stale_ = false;
  bool saw_every_change_ = true;
};

}  // namespace fairway
