#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/volcano/state/state.h"

namespace fairway::volcano {

/// Plays Volcano's job controller: it makes a PodGroup of each app, and pods of its asks.
class JobController {
 public:
  JobController(Ledger& ledger, State& state, Warn warn) : ledger_{ledger}, state_{state}, warn_{std::move(warn)} {}

  void add(AppId app, QueueId queue);
  /// The first ask creates the PodGroup.
  void asks_changed(AppId app);
  /// It has no container left.
  void remove(AppId app);
  /// Gives each admitted job the pods that it lacks.
  void create_pods(std::int64_t session);

  [[nodiscard]] const Job& job(AppId app) const { return *jobs_[app]; }

 private:
  std::shared_ptr<Shape> shape_of(const App& app, const Request& request, QueueId queue);
  void create_group(Job& job);
  void match_ask(Stage& stage, std::size_t wanted, std::int64_t session);
  void warn_once(const App& app, const std::string& problem);

  Ledger& ledger_;
  State& state_;
  Warn warn_;
  std::vector<std::unique_ptr<Job>> jobs_;  ///< By app.
  std::uint64_t submissions_ = 0;
  std::set<std::string> warned_;
};

}  // namespace fairway::volcano
