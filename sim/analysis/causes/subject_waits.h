#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/analysis/causes/wait_observer.h"
#include "sim/scenario/measures/measure.h"

namespace fairway {

/// Whose waits are asked about.
struct WaitSubject {
  SubjectKind kind = SubjectKind::kApp;
  std::string name;
  std::set<std::uint32_t> apps;  ///< By index, if the kind is an app.
  Millis from = 0;               ///< Only the time between these counts.
  Millis to = kForever;

  [[nodiscard]] bool covers(const Ledger& ledger, const App& app) const;
};

/// All the time that the subject's apps waited on one cause.
struct WaitCause {
  Cause cause = Cause::kHeartbeat;
  Millis ms = 0;
  bool is_refusal = false;
  bool is_endless = false;  ///< It holds an app back for ever; `ms` runs to the last change in the run.

  // Of its longest spell.
  std::string detail;
  std::uint32_t app = 0;
  std::string queue;           ///< That app's; empty if it was rejected.
  std::string limiting_queue;  ///< Empty unless a queue's limit binds.
  std::string rival_queue;
  StageIndex stage = kMasterStage;
  Millis at = 0;
  Millis longest_ms = 0;
};

/// Who had the room while the subject waited: an app that was served instead, or a queue that had borrowed it.
struct Rival {
  std::uint32_t app = kNoId;
  std::string queue;
  Millis ms = 0;
};

struct SubjectWaits {
  std::int64_t apps = 0;  ///< That were submitted.
  std::int64_t finished = 0;
  std::int64_t killed = 0;
  std::int64_t refused = 0;
  std::int64_t endless = 0;
  Millis waited_ms = 0;
  Millis under_guarantee_ms = 0;  ///< Of that, while the app's queue held less than its guarantee.
  /// A refusal or an endless cause first, and then the longest.
  std::vector<WaitCause> causes;
  std::vector<Rival> rivals;       ///< The few that count most.
  std::int64_t tasks = 0;          ///< Finished, or running when the run ended.
  std::int64_t tasks_lacking = 0;  ///< Asked for and not granted when the run ended.

  std::int64_t most_at_once = 0;            ///< Apps that held containers together.
  std::optional<Reason> limit_on_the_next;  ///< What kept a further app from starting then.

  // Of the app that ended last, or had not ended.
  std::string queue;  ///< Empty if it was rejected.
  AppOutcome outcome = AppOutcome::kWaiting;
  Millis submitted = 0;
  Millis first_task = kForever;
  Millis ended = kForever;

  // The cluster then.
  std::vector<QueueSummary> queues;
  std::vector<Partition> partitions;

  [[nodiscard]] bool is_refused() const { return refused > 0; }
  [[nodiscard]] bool is_endless() const { return endless > 0; }
};

/// Follows the subject's apps through a run.
class SubjectObserver final : public WaitObserver {
 public:
  /// The subject must outlive it.
  SubjectObserver(const WaitSubject& subject, std::optional<Detail> detail, std::int64_t allowance = kUsualAllowance)
      : WaitObserver{detail, allowance}, subject_{subject} {}

  /// Whether the rest of the run can add nothing.
  [[nodiscard]] bool is_done() const { return has_stopped(); }
  /// The subject's `waited_ms` if the run ended now.
  [[nodiscard]] Millis waited_so_far() const;
  /// Once the run has ended.
  [[nodiscard]] const SubjectWaits& waits() const { return waits_; }

  void run_started(const RunView& run) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void app_ended(const RunView& run, AppId app) override;
  void run_ended(const RunView& run) override;

 private:
  [[nodiscard]] bool follows(const App& app) const override { return subject_.covers(*ledger_, app); }
  void waited(const RunView& run, AppId id, const Spell& spell) override;
  void refused(const RunView& run, AppId id, const Reason& reason) override;
  void record(const App& app);
  void count_running(Millis now, int change);
  WaitCause& entry_for(Cause cause, bool is_refusal);

  const WaitSubject& subject_;
  const Ledger* ledger_ = nullptr;
  SubjectWaits waits_;
  std::map<std::pair<std::uint32_t, QueueId>, Millis> rivals_;
  std::int64_t running_ = 0;
  Millis running_since_ = 0;

  Millis longest_hold_ = 0;
};

}  // namespace fairway
