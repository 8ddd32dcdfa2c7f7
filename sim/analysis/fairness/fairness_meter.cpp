#include "sim/analysis/fairness/fairness_meter.h"

#include <algorithm>
#include <string>

#include "scheduler/config/properties/property_reader.h"

namespace fairway {
namespace {

/// A sample stands for at most this part of the time so far.
constexpr Millis kSamplesPerElapsed = 2000;
constexpr std::size_t kLeastEffort = 100;

/// `kNoId` for a label that no node has.
PartitionId partition_of(const RunView& run, const App& app, const Request& request) {
  const Ledger& ledger = run.ledger();
  std::optional<std::string> label = request.label ? request.label : app.submission->label;
  if (!label && ledger.partitions().size() == 1) return kDefaultPartition;
  for (QueueId queue = app.queue; !label && queue != kNoId; queue = ledger.queues()[queue].parent) {
    label = PropertyReader::of_queue(run.scenario().properties, ledger.queues()[queue].path)
                .text("default-node-label-expression");
  }
  return ledger.find_partition(label.value_or("")).value_or(kNoId);
}

}  // namespace

void FairnessMeter::catch_up(Millis now) {
  if (now <= next_sample_) return;
  gaps_.measure(now - booked_until_);
  stranded_.measure(now - booked_until_);
  effort_ += kLeastEffort + gaps_.effort() + stranded_.effort();
  booked_until_ = now;
  next_sample_ = is_sampled() ? now + std::max<Millis>(1000, now / kSamplesPerElapsed) : now;
}

void FairnessMeter::run_started(const RunView& run) {
  nodes_changed(run);
  queues_changed(run, run.ledger().queue_ids());
}

void FairnessMeter::nodes_changed(const RunView& run) {
  catch_up(run.ledger().now());
  gaps_.note_nodes(run.ledger());
  stranded_.note_nodes(run.ledger());
}

void FairnessMeter::queues_changed(const RunView& run, std::span<const QueueId> queues) {
  catch_up(run.ledger().now());
  gaps_.note_queues(run.ledger(), queues);
}

void FairnessMeter::app_submitted(const RunView& run, AppId app) {
  if (app >= asks_.size()) asks_.resize(app + 1);
  asks_[app].assign(run.ledger().app(app).asks.size(), {});
}

void FairnessMeter::asks_changed(const RunView& run, AppId app) {
  catch_up(run.ledger().now());
  for (StageIndex stage = kMasterStage; stage < run.ledger().app(app).stage_count(); ++stage) note_ask(run, app, stage);
}

void FairnessMeter::note_ask(const RunView& run, AppId app, StageIndex stage) {
  const App& record = run.ledger().app(app);
  const Ask& ask = record.ask(stage);
  KnownAsk& known = asks_[app][static_cast<std::size_t>(stage - kMasterStage)];
  if (ask.count == known.count) return;
  if (known.partition == kNoId) known.partition = partition_of(run, record, *ask.request);
  if (known.partition == kNoId) return;
  gaps_.note_asked(record.queue, known.partition, ask.request->size, ask.count - known.count);
  stranded_.note_asked(run.ledger(), *ask.request, known.partition, ask.count - known.count);
  known.count = ask.count;
}

void FairnessMeter::container_started(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  catch_up(ledger.now());
  note_ask(run, container.app, container.stage);
  gaps_.note_held(ledger.app(container.app).queue, ledger.nodes()[container.node].partition, *container.size, 1);
  stranded_.note_start(ledger, id);
}

void FairnessMeter::container_ended(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  catch_up(ledger.now());
  gaps_.note_held(ledger.app(container.app).queue, ledger.nodes()[container.node].partition, *container.size, -1);
  stranded_.note_end(ledger, id);
}

void FairnessMeter::run_ended(const RunView& run) {
  next_sample_ = booked_until_;
  catch_up(run.ledger().now());
  stranded_.measure(0);
}

}  // namespace fairway
