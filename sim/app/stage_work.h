#pragma once

#include <optional>
#include <vector>

#include "sim/app/task_progress.h"
#include "sim/app/waste.h"

namespace fairway {

/// What an app's behaviour asks of the engine.
class AppHost {
 public:
  virtual ~AppHost() = default;
  [[nodiscard]] virtual Millis now() const = 0;
  virtual void set_due(ContainerId container, Millis due) = 0;
  virtual void note_waste(const Waste& waste) = 0;
  /// Work was done that no later loss can undo.
  virtual void note_progress() = 0;
  /// How far apart the tasks of the container's app lie.
  [[nodiscard]] virtual NetworkLevel span_of_app(ContainerId container) const = 0;
};

/// How one stage turns the time of its containers into finished work.
class StageWork {
 public:
  virtual ~StageWork() = default;

  /// The stage may ask and work from now on. Each new master opens it again.
  virtual void open() {}
  /// A container was granted. It may have to wait for its GPUs before it can `begin`.
  virtual void add(ContainerId container) = 0;
  virtual void begin(ContainerId container) = 0;
  /// Offers a container of the stage before. False if it has no use for it.
  virtual bool inherit(ContainerId /*container*/) { return false; }
  virtual void finish(ContainerId container) = 0;
  /// The container's unsaved work is wasted in this way, and is to be done again.
  virtual void lose(ContainerId container, Waste::Kind kind) = 0;
  /// The app or the run is over.
  virtual void drop(ContainerId container) = 0;

  [[nodiscard]] virtual WorkUnderWay work_of(ContainerId container) const = 0;
  /// For the work that began in this millisecond.
  virtual void set_slowdown(int /*thousandths*/) {}

  /// Brings the stage up to the present. Returns the containers that it no longer needs.
  virtual std::vector<ContainerId> review() { return {}; }
  /// How many more containers to ask for, or nothing to let the ask stand.
  virtual std::optional<int> take_ask() = 0;
  [[nodiscard]] virtual bool is_done() const = 0;
  /// When a review is next needed, unless a container comes or goes first.
  [[nodiscard]] virtual Millis next_review() const { return kForever; }

  struct Leftovers {
    std::vector<ContainerId> reusable;
    std::vector<ContainerId> others;
  };
  /// Ends the stage, which gives up all that it holds.
  virtual Leftovers close() = 0;
};

}  // namespace fairway
