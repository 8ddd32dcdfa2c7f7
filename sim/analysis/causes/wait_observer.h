#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/cluster/explainable.h"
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

  [[nodiscard]] Millis length() const { return to - from; }
};

/// Gives every millisecond in which an app has an unmet ask to exactly one cause, which the policy names.
class WaitObserver : public Observer {
 public:
  enum class Depth {
    /// Asks after every change, with the words. For a few apps.
    kDetails,
    /// Asks after every change while that is cheap, and less often when many apps wait through many changes.
    kCauses,
  };

  /// How many questions `kCauses` may ask before it begins to sample.
  static constexpr std::int64_t kUsualAllowance = 4'000'000;

  explicit WaitObserver(Depth depth, std::int64_t allowance = kUsualAllowance) : depth_{depth}, credit_{allowance} {}

  /// False once a change has passed without every pending app being asked about. The spells still add up exactly.
  [[nodiscard]] bool saw_every_change() const { return saw_every_change_; }

  void run_started(const RunView& run) override;
  void app_submitted(const RunView& run, AppId app) override;
  void asks_changed(const RunView& run, AppId app) override;
  void container_started(const RunView& run, ContainerId container) override;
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

 private:
  struct Followed {
    bool is_followed = false;
    std::uint32_t place = kNoId;  ///< In `pending_`.
    Spell spell;
  };

  void touch(AppId app);
  void review_touched(const RunView& run, Millis now);
  void ask(const RunView& run, const std::vector<AppId>& apps, Millis since);
  void close_spell(const RunView& run, AppId app, Millis at);
  void stop_pending(const RunView& run, AppId app, Millis now);
  bool can_afford_round(const RunView& run);

  Depth depth_;
  std::int64_t credit_;
  const Explainable* explainable_ = nullptr;
  std::vector<Followed> apps_;  ///< By `AppId`.
  std::vector<AppId> pending_;
  std::vector<AppId> touched_;
  std::vector<AppId> fresh_;  ///< Pending apps that have no cause yet.
  Millis last_change_ = 0;
  bool is_stale_ = false;
  bool saw_every_change_ = true;
};

}  // namespace fairway
