#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/analysis/causes/wait_observer.h"

namespace fairway {

/// What one cause cost some apps.
struct CauseTotal {
  Cause cause = Cause::kHeartbeat;
  Millis ms = 0;             ///< Pending time, summed over the apps.
  std::int64_t apps = 0;     ///< That waited on it, or were refused by it.
  std::int64_t refused = 0;  ///< Of those.
  std::int64_t endless = 0;  ///< Of those, the ones that it holds back for ever.
};

struct QueueCauses {
  std::string queue;  ///< The path of a leaf; empty for refused apps that had no queue.
  Millis pending_ms = 0;
  std::vector<CauseTotal> causes;  ///< Those that occurred, longest first.
};

/// Totals the causes of waiting by queue. Add it to `RunOptions::observers`, and read it after the run.
class CauseTotals final : public WaitObserver {
 public:
  explicit CauseTotals(std::int64_t allowance = kUsualAllowance) : WaitObserver{Detail::kCauseOnly, allowance} {}

  /// The queues in which an app waited or was refused, by path.
  [[nodiscard]] std::vector<QueueCauses> by_queue() const;
  /// Over all queues; its `queue` is "root".
  [[nodiscard]] QueueCauses overall() const;

  /// Of the app with this index in the workload, longest first.
  [[nodiscard]] std::vector<std::pair<Cause, Millis>> of_app(std::uint32_t index) const;

  void app_submitted(const RunView& run, AppId app) override;

 private:
  using Totals = std::array<CauseTotal, kCauseCount>;
  struct Row {
    std::string queue;
    Totals totals{};
  };

  void waited(const RunView& run, AppId app, const Spell& spell) override;
  void refused(const RunView& run, AppId app, const Reason& reason) override;
  CauseTotal& total_of(const Ledger& ledger, AppId app, QueueId queue, Cause cause);
  static QueueCauses sorted(const Row& row);

  void charge_app(std::uint32_t index, Cause cause, Millis time);

  std::vector<std::vector<std::pair<Cause, Millis>>> by_app_;
  std::vector<Row> rows_;            ///< The first is for no queue, and the rest are by `QueueId`.
  std::vector<std::uint32_t> seen_;  ///< By `AppId`, a bit for each cause that has counted the app.
};

}  // namespace fairway
