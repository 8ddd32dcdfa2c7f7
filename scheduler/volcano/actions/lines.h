#pragma once

// The lines in which queues, jobs and pods stand while an action runs.

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "scheduler/volcano/plugins/order.h"

namespace fairway::volcano {

/// A binary heap that moves its items as Go's does. Evictions change the rank of items that are in it, and then the
/// order in which they leave depends on where each one lies.
template <class Item, class GoesBefore>
class Heap {
 public:
  explicit Heap(GoesBefore goes_before) : goes_before_{goes_before} {}

  [[nodiscard]] bool empty() const { return items_.empty(); }

  void push(Item item) {
    std::size_t place = items_.size();
    items_.push_back(item);
    for (; place > 0 && goes_before_(item, items_[(place - 1) / 2]); place = (place - 1) / 2) {
      std::swap(items_[place], items_[(place - 1) / 2]);
    }
  }

  Item pop() {
    const Item first = std::exchange(items_.front(), items_.back());
    items_.pop_back();
    for (std::size_t place = 0, child = 1; child < items_.size(); place = child, child = 2 * child + 1) {
      if (child + 1 < items_.size() && goes_before_(items_[child + 1], items_[child])) ++child;
      if (!goes_before_(items_[child], items_[place])) break;
      std::swap(items_[place], items_[child]);
    }
    return first;
  }

 private:
  GoesBefore goes_before_;
  std::vector<Item> items_;
};

/// A job's pending pods in their order. It does not go back to one that it has handed out.
class PodLine {
 public:
  enum class Kind : std::uint8_t { kAll, kWithRequests, kBestEffort };

  PodLine(const State& state, Job& job, Kind kind = Kind::kAll) : state_{&state}, job_{&job} {
    for (Stage& stage : job.stages) {
      if (stage.pending.size() == 0) continue;
      if (kind == Kind::kAll || stage.shape->is_best_effort == (kind == Kind::kBestEffort)) {
        heads_.push_back(&stage.pods[stage.pending.next(0)]);
      }
    }
  }

  [[nodiscard]] Job& job() const { return *job_; }
  [[nodiscard]] bool empty() const { return heads_.empty(); }

  Pod& pop() {
    auto first = heads_.begin();
    for (auto other = first + 1; other != heads_.end(); ++other) {
      if (goes_before(*state_, *other, *first)) first = other;
    }
    Pod& pod = **first;
    if (const std::size_t next = pod.stage->pending.next(pod.index + 1); next != IndexSet::kEnd) {
      *first = &pod.stage->pods[next];
    } else {
      heads_.erase(first);
    }
    return pod;
  }

  /// Leaves out the rest of a stage.
  void drop(const Stage& stage) {
    std::erase_if(heads_, [&](const Pod* pod) { return pod->stage == &stage; });
  }

 private:
  const State* state_;
  Job* job_;
  std::vector<Pod*> heads_;  ///< The next of each stage.
};

struct ByPlugins {
  const State* state;
  bool operator()(QueueId left, QueueId right) const { return goes_before(*state, left, right); }
  bool operator()(const Job* left, const Job* right) const { return goes_before(*state, left, right); }
  bool operator()(const PodLine* left, const PodLine* right) const { return (*this)(&left->job(), &right->job()); }
};

/// The queues that have jobs in line, and those jobs. `Item` is a pointer to a `Job` or to its `PodLine`.
template <class Item>
struct Lines {
  explicit Lines(const State& state)
      : queues{ByPlugins{&state}},
        jobs(state.queues.size(), Heap<Item, ByPlugins>{ByPlugins{&state}}),
        is_listed(state.queues.size()) {}

  void add_queue(QueueId queue) {
    if (!is_listed[queue]) queues.push(queue);
    is_listed[queue] = true;
  }
  void add(QueueId queue, Item job) {
    add_queue(queue);
    jobs[queue].push(job);
  }

  Heap<QueueId, ByPlugins> queues;
  std::vector<Heap<Item, ByPlugins>> jobs;
  std::vector<bool> is_listed;
};

}  // namespace fairway::volcano
