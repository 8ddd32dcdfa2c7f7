#include "sim/report/html/timeline.h"

#include <cmath>

#include "sim/analysis/measures/queue_names.h"
#include "sim/report/render/csv.h"

namespace fairway {

void QueueTimeline::run_started(const RunView& run) {
  types_ = run.ledger().types();
  queues_changed(run, run.ledger().queue_ids());
}

void QueueTimeline::queues_changed(const RunView& run, std::span<const QueueId> queues) {
  constexpr std::size_t kFewestSteps = 32;
  const Ledger& ledger = run.ledger();
  const std::size_t count = ledger.queues().size();
  series_.limit_steps(std::clamp(most_points_ / std::max<std::size_t>(count, 1), kFewestSteps, most_steps_));
  series_.grow_to(count * types_.size() * kQuantities);
  for (const QueueId id : queues) {
    const QueueSummary& queue = ledger.queues()[id];
    QueueSummary::Share sum;
    for (const QueueSummary::Share& share : queue.shares) {
      sum.guaranteed += share.guaranteed;
      sum.maximum += share.maximum;
    }
    if (!queue.live) sum = {};
    for (std::size_t type = 0; type < types_.size(); ++type) {
      series_.set(index_of(id, type, kGuaranteed), ledger.now(), static_cast<double>(sum.guaranteed[type]));
      series_.set(index_of(id, type, kMaximum), ledger.now(), static_cast<double>(sum.maximum[type]));
    }
  }
}

void QueueTimeline::asks_changed(const RunView& run, AppId id) {
  Resources pending;
  for (const Ask& ask : run.ledger().app(id).asks) {
    if (ask.count > 0) pending += ask.request->size * ask.count;
  }
  set_pending(run.ledger(), id, pending);
}

void QueueTimeline::container_started(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  const App& app = ledger.app(container.app);
  add(ledger, app.queue, kUsed, *container.size);
  if (container.app >= pending_.size()) return;
  const Resources rest = pending_[container.app] - app.ask(container.stage).request->size;
  set_pending(ledger, container.app, app.unmet == 0 ? Resources{} : each_max(rest, {}));
}

void QueueTimeline::container_ended(const RunView& run, ContainerId id) {
  const Container& container = run.ledger().container(id);
  add(run.ledger(), run.ledger().app(container.app).queue, kUsed, *container.size * -1);
}

void QueueTimeline::set_pending(const Ledger& ledger, AppId id, const Resources& pending) {
  if (id >= pending_.size()) pending_.resize(id + 1);
  add(ledger, ledger.app(id).queue, kPending, pending - pending_[id]);
  pending_[id] = pending;
}

void QueueTimeline::add(const Ledger& ledger, QueueId queue, Quantity quantity, const Resources& amount) {
  for (; queue != kNoId; queue = ledger.queues()[queue].parent) {
    for (std::size_t type = 0; type < types_.size(); ++type) {
      series_.add(index_of(queue, type, quantity), ledger.now(), static_cast<double>(amount[type]));
    }
  }
}

double QueueTimeline::mean(QueueId queue, std::size_t type, Quantity quantity, std::size_t step) const {
  return series_.mean(index_of(queue, type, quantity), step) / static_cast<double>(types_.scale(type));
}

void write_timeline_table(std::ostream& out, const QueueTimeline& timeline, const Metrics& metrics) {
  const SeriesSet& series = timeline.series();
  const std::vector<QueueId> queues = tree_order(metrics.queues);
  CsvWriter csv{out, "start_ms,end_ms,queue,resource,used,pending,guaranteed,maximum"};
  for (std::size_t step = 0; step < series.steps(); ++step) {
    const Millis start = static_cast<Millis>(step) * series.step();
    for (const QueueId queue : queues) {
      for (std::size_t type = 0; type < metrics.types.size(); ++type) {
        if (!metrics.types.is_declared(type)) continue;
        csv.number(start).number(std::min(start + series.step(), series.end())).text(metrics.queues[queue].name);
        csv.text(type == kMemory ? "memory_mb" : type == kGpus ? "gpus" : metrics.types.name(type));
        for (const auto quantity :
             {QueueTimeline::kUsed, QueueTimeline::kPending, QueueTimeline::kGuaranteed, QueueTimeline::kMaximum}) {
          csv.real(std::round(timeline.mean(queue, type, quantity, step) * 1000) / 1000);
        }
        csv.end_row();
      }
    }
  }
}

}  // namespace fairway
