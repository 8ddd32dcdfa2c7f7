#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"
#include "sim/import/shaping/container_history.h"

namespace fairway {

/// The facts that a ResourceManager's log has of one app, by id. They may come in any order, and more than once.
class LoggedApp {
 public:
  struct Container {
    Millis start = kForever;
    Millis end = kForever;
    std::uint32_t shape = 0;
    enum class Fate : std::uint8_t { kCompleted, kReleased, kKilled } fate = Fate::kKilled;
    bool has_run = false;
    bool had_rivals = false;
    bool left_room = false;  ///< For another like it, on its node.

    [[nodiscard]] bool is_open() const { return start != kForever && end == kForever; }
  };
  struct Attempt {
    bool was_scheduled = false;
    std::optional<Millis> registered;
    std::optional<Millis> done;
  };

  Container& container(const YarnId& id) { return containers_[{id.attempt, id.container}]; }
  Attempt& attempt(const YarnId& id) { return attempts_[id.attempt]; }
  std::uint32_t shape_of(const Resources& size);

  [[nodiscard]] bool had_containers() const { return !shapes_.empty(); }
  /// When its last attempt was done, or else its summary was written.
  [[nodiscard]] std::optional<Millis> done() const;
  /// Adds the app, or notes why not. What is still open ends at `now`.
  void add_to(Findings& findings, Millis now) const;

  Submission submission;
  std::string type;
  std::string next_label;  ///< Of the container that is being allocated.
  std::string summary;     ///< Its line, from "appId=".
  std::optional<Millis> summarised;
  std::optional<Millis> submitted;
  bool is_unmanaged = false;

 private:
  struct Ran {
    std::vector<PastContainer> tasks;
    std::optional<PastContainer> master;  ///< The last one's size, from the first one's start.
    std::optional<Millis> first_start;
  };

  [[nodiscard]] Ran sort_containers(AppStyle style, Millis end, ImportNotes& notes) const;
  void shape_master(AppSpec& app, const Ran& ran, Millis ready, Millis tasks_end) const;

  std::map<std::pair<std::int64_t, std::int64_t>, Container> containers_;
  std::map<std::int64_t, Attempt> attempts_;
  std::vector<Request> shapes_;
};

}  // namespace fairway
