#include "sim/analysis/causes/cause_totals.h"

#include <algorithm>
#include <map>

namespace fairway {
namespace {

template <class Totals>
void add_to(Totals& sums, const Totals& totals) {
  for (std::size_t cause = 0; cause < kCauseCount; ++cause) {
    sums[cause].ms += totals[cause].ms;
    sums[cause].apps += totals[cause].apps;
    sums[cause].refused += totals[cause].refused;
    sums[cause].endless += totals[cause].endless;
  }
}

}  // namespace

std::vector<QueueCauses> CauseTotals::by_queue() const {
  // A queue that is removed and created again has two rows.
  std::map<std::string, Totals> by_path;
  for (const Row& row : rows_) add_to(by_path[row.queue], row.totals);
  std::vector<QueueCauses> queues;
  for (const auto& [path, totals] : by_path) {
    if (QueueCauses queue = sorted({path, totals}); !queue.causes.empty()) queues.push_back(std::move(queue));
  }
  return queues;
}

QueueCauses CauseTotals::overall() const {
  Row all{"root"};
  for (const Row& row : rows_) add_to(all.totals, row.totals);
  return sorted(all);
}

void CauseTotals::app_submitted(const RunView& run, AppId app) {
  if (app >= seen_.size()) seen_.resize(app + 1);
  seen_[app] = 0;
  WaitObserver::app_submitted(run, app);
}

void CauseTotals::waited(const RunView& run, AppId app, const Spell& spell) {
  CauseTotal& total = total_of(run.ledger(), app, run.ledger().app(app).queue, spell.reason.cause);
  total.ms += spell.length();
  charge_app(run.ledger().app(app).index, spell.reason.cause, spell.length());
  total.endless += spell.is_endless ? 1 : 0;
}

void CauseTotals::refused(const RunView& run, AppId app, const Reason& reason) {
  charge_app(run.ledger().app(app).index, reason.cause, 0);
  const QueueId queue = run.ledger().app(app).queue;
  ++total_of(run.ledger(), app, queue != kNoId ? queue : reason.queue, reason.cause).refused;
}

void CauseTotals::charge_app(std::uint32_t index, Cause cause, Millis time) {
  if (index >= by_app_.size()) by_app_.resize(index + 1);
  auto& causes = by_app_[index];
  const auto known = std::ranges::find(causes, cause, &std::pair<Cause, Millis>::first);
  (known != causes.end() ? *known : causes.emplace_back(cause, 0)).second += time;
}

std::vector<std::pair<Cause, Millis>> CauseTotals::of_app(std::uint32_t index) const {
  if (index >= by_app_.size()) return {};
  std::vector<std::pair<Cause, Millis>> causes = by_app_[index];
  std::ranges::stable_sort(causes, std::greater{}, &std::pair<Cause, Millis>::second);
  return causes;
}

CauseTotal& CauseTotals::total_of(const Ledger& ledger, AppId app, QueueId queue, Cause cause) {
  static_assert(kCauseCount <= 32);
  const std::size_t index = queue < ledger.queues().size() ? queue + 1 : 0;
  if (index >= rows_.size()) rows_.resize(index + 1);
  if (index > 0 && rows_[index].queue.empty()) rows_[index].queue = ledger.queues()[queue].path;
  CauseTotal& total = rows_[index].totals[static_cast<std::size_t>(cause)];
  const std::uint32_t bit = 1U << static_cast<unsigned>(cause);
  total.apps += (seen_[app] & bit) == 0 ? 1 : 0;
  seen_[app] |= bit;
  return total;
}

QueueCauses CauseTotals::sorted(const Row& row) {
  QueueCauses queue{row.queue};
  for (std::size_t cause = 0; cause < kCauseCount; ++cause) {
    if (row.totals[cause].apps == 0) continue;
    queue.causes.push_back(row.totals[cause]);
    queue.causes.back().cause = static_cast<Cause>(cause);
    queue.pending_ms += row.totals[cause].ms;
  }
  std::ranges::stable_sort(queue.causes, std::greater{}, &CauseTotal::ms);
  return queue;
}

}  // namespace fairway
