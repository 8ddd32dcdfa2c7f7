#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"
#include "sim/import/shaping/container_history.h"

namespace fairway {

/// What a ResourceManager's log has said of one app so far.
class LoggedApp {
 public:
  void start_container(const YarnId& id, const Resources& size, Millis now, bool has_rivals);
  void container_runs(const YarnId& id);
  /// `state` is the one that Hadoop moves it to.
  void end_container(const YarnId& id, std::string_view state, Millis now);
  [[nodiscard]] std::int64_t open_containers() const { return std::ssize(open_); }
  [[nodiscard]] bool had_containers() const { return !shapes_.empty(); }

  /// Adds the app, or notes why not. What is still open ends at `now`.
  void add_to(Findings& findings, Millis now);

  Submission submission;
  std::string type;
  std::string next_label;  ///< Of the container that is being allocated.
  std::optional<Millis> submitted;
  std::optional<Millis> registered;
  std::optional<Millis> done;
  bool awaits_master = false;
  bool is_unmanaged = false;

 private:
  struct Open {
    PastContainer container;
    bool is_master = false;
    bool has_run = false;
  };

  void shape_master(AppSpec& app, Millis ready, Millis tasks_end) const;

  std::map<std::pair<std::int64_t, std::int64_t>, Open> open_;
  std::vector<Request> shapes_;
  std::vector<PastContainer> finished_;
  std::vector<PastContainer> killed_;
  std::optional<PastContainer> master_;  ///< The latest.
  std::optional<Millis> first_start_;
  std::int64_t released_unused_ = 0;
  std::int64_t killed_unused_ = 0;
};

}  // namespace fairway
