// A rank greets the leader with "THREADS INPUTS", or "0 COMPLAINT". An order and its answer are both "INDEX TRIAL",
// and an empty order dismisses the rank.

#include "sim/analysis/experiment/runner.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "sim/analysis/experiment/fingerprint.h"
#include "sim/analysis/experiment/parallel.h"

namespace fairway {
namespace {

std::string inputs_of(const Scenario& scenario, std::string_view program_version) {
  return std::string{program_version} + "/" + fingerprint(scenario);
}

/// MPI's blocking receive spins, which would take a core from the trials. The longer the wait, the longer the naps.
Ranks::Message await(Ranks& ranks, const std::function<bool()>& should_yield = {}) {
  for (std::chrono::microseconds nap{20};; nap = std::min(nap + nap / 4, std::chrono::microseconds{2000})) {
    if (std::optional<Ranks::Message> message = ranks.poll()) return std::move(*message);
    if (should_yield && should_yield()) return {-1};
    std::this_thread::sleep_for(nap);
  }
}

TrialRun trial_in(const std::string& text) {
  std::optional<DecodedTrial> decoded = decode_trial(text);
  return decoded ? std::move(decoded->trial) : TrialRun{.error = "a message between ranks was damaged"};
}

/// Any failure becomes the trial's error, because the leader waits for an answer.
TrialRun attempt(const Scenario& scenario, const Assignments& change) {
  try {
    return run_trial(scenario, change);
  } catch (const std::exception& failure) {
    return {.change = change, .error = failure.what()};
  }
}

}  // namespace

/// Trials that any thread may take and complete. After a failure no more are given out.
class Runner::Batch {
 public:
  Batch(const std::vector<Assignments>& changes, const Listener& listener)
      : changes_{changes}, listener_{listener}, trials_(changes.size()), was_shared_(changes.size()) {}

  std::optional<std::size_t> take() {
    std::size_t index = next_++;
    while (index < changes_.size() && was_shared_[index]) index = next_++;
    return index < changes_.size() ? std::optional{index} : std::nullopt;
  }
  [[nodiscard]] const Assignments& change(std::size_t index) const { return changes_[index]; }

  void complete(std::size_t index, TrialRun trial) {
    const std::lock_guard lock{mutex_};
    try {
      if (!trial.error.empty()) throw InputError{{}, trial.error};
      if (listener_) listener_(trial);
      trials_[index] = std::move(trial);
    } catch (...) {
      if (!failure_ || index < failed_index_) {
        failure_ = std::current_exception();
        failed_index_ = index;
      }
      next_ = changes_.size();
    }
  }

  /// Before any is taken.
  void complete_shared(std::size_t index, TrialRun trial) {
    trial.change = changes_[index];
    was_shared_[index] = true;
    complete(index, std::move(trial));
  }
  [[nodiscard]] bool has_failed() const { return failure_ != nullptr; }

  std::vector<TrialRun> finish() {
    if (failure_) std::rethrow_exception(failure_);
    return std::move(trials_);
  }

 private:
  const std::vector<Assignments>& changes_;
  const Listener& listener_;
  std::vector<TrialRun> trials_;
  std::vector<bool> was_shared_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t failed_index_ = 0;
};

Runner::~Runner() {
  if (!ranks_ || !is_leader()) return;
  if (!was_greeted_) take_greetings();
  for (int rank = 1; rank < ranks_->count(); ++rank) ranks_->send(rank, "");
}

void Runner::lead(const Scenario& scenario, std::string_view program_version) {
  scenario_ = &scenario;
  program_version_ = program_version;
  if (!ranks_) return;
  if (const std::string complaint = take_greetings(); !complaint.empty()) {
    throw InputError{{}, complaint, "every rank needs the same files, at the same paths, and the same Fairway"};
  }
}

std::string Runner::inputs() const { return inputs_of(*scenario_, program_version_); }

std::size_t Runner::width() const { return static_cast<std::size_t>(thread_count(jobs_)) + idle_.size(); }

std::string Runner::take_greetings() {
  const std::string own = scenario_ != nullptr ? inputs() : "";
  was_greeted_ = true;
  std::string complaint;
  for (int greeted = 1; greeted < ranks_->count(); ++greeted) {
    const Ranks::Message greeting = await(*ranks_);
    const auto [threads, text] = split_numbered(greeting.bytes);
    idle_.insert(idle_.end(), threads, greeting.from);
    if (text == own || !complaint.empty()) continue;
    complaint = "rank " + std::to_string(greeting.from) + (threads == 0 ? " failed: " + text : " read other inputs");
  }
  return complaint;
}

std::vector<TrialRun> Runner::run(const std::vector<Assignments>& changes, const Listener& listener) {
  std::map<Assignments, std::size_t> places;
  std::vector<Assignments> distinct;
  for (const Assignments& change : changes) {
    if (places.try_emplace(change, distinct.size()).second) distinct.push_back(change);
  }
  std::vector<TrialRun> trials = run_distinct(distinct, listener);
  if (distinct.size() == changes.size()) return trials;
  std::vector<TrialRun> all;
  all.reserve(changes.size());
  for (const Assignments& change : changes) all.push_back(trials[places.at(change)]);
  return all;
}

std::vector<TrialRun> Runner::run_distinct(const std::vector<Assignments>& changes, const Listener& listener) {
  Batch batch{changes, listener};
  std::thread dispatcher;
  if (ranks_) {
    dispatcher = std::thread{[&] { dispatch(batch); }};
  } else {
    share_runs(changes, batch);
  }
  for_each_in_parallel(thread_count(jobs_), jobs_, [&](std::size_t) {
    while (const auto index = batch.take()) batch.complete(*index, attempt(*scenario_, changes[*index]));
  });
  if (dispatcher.joinable()) dispatcher.join();
  return batch.finish();
}

void Runner::share_runs(const std::vector<Assignments>& changes, Batch& batch) const {
  const auto make = [&](const Assignments& change, SharedRun& shared) {
    return encode_trial(run_trial(*scenario_, change, &shared), "");
  };
  const auto take = [&](std::size_t index, std::string_view result) {
    // A fault is left to the threads, which report that of the first change.
    std::optional<DecodedTrial> decoded = decode_trial(result);
    if (decoded && decoded->trial.error.empty()) batch.complete_shared(index, std::move(decoded->trial));
  };
  share_trials(*scenario_, changes, {sharing_, jobs_, make, take, [&] { return batch.has_failed(); }});
}

void Runner::dispatch(Batch& batch) {
  for (std::size_t awaited = 0;; --awaited) {
    for (; !idle_.empty(); idle_.pop_back(), ++awaited) {
      const std::optional<std::size_t> index = batch.take();
      if (!index) break;
      ranks_->send(idle_.back(), numbered(*index, encode_trial({.change = batch.change(*index)}, "")));
    }
    if (awaited == 0) return;
    const Ranks::Message answer = await(*ranks_);
    idle_.push_back(answer.from);
    const auto [index, text] = split_numbered(answer.bytes);
    batch.complete(index, trial_in(text));
  }
}

void Runner::serve(const std::function<Scenario()>& load, std::string_view program_version) {
  Scenario scenario;
  try {
    scenario = load();
    ranks_->send(0, numbered(thread_count(jobs_), inputs_of(scenario, program_version)));
  } catch (const std::exception& failure) {
    ranks_->send(0, numbered(0, failure.what()));
  }
  answer_orders(scenario);
}

void Runner::answer_orders(const Scenario& scenario) {
  std::mutex mutex;
  std::atomic<int> answers_waiting = 0;
  bool is_dismissed = false;
  // One idle thread listens, holding the lock, and steps aside for any thread that has an answer to send.
  const auto next_order = [&]() -> std::string {
    for (;; std::this_thread::yield()) {
      const std::lock_guard lock{mutex};
      if (is_dismissed) return "";
      Ranks::Message order = await(*ranks_, [&] { return answers_waiting > 0; });
      if (order.from < 0) continue;
      is_dismissed = order.bytes.empty();
      return std::move(order.bytes);
    }
  };
  for_each_in_parallel(thread_count(jobs_), jobs_, [&](std::size_t) {
    for (std::string order = next_order(); !order.empty(); order = next_order()) {
      const auto [index, text] = split_numbered(order);
      std::string answer = numbered(index, encode_trial(attempt(scenario, trial_in(text).change), ""));
      ++answers_waiting;
      const std::lock_guard lock{mutex};
      --answers_waiting;
      ranks_->send(0, std::move(answer));
    }
  });
}

}  // namespace fairway
