// The ResourceManager's log. Only the apps that are live at a time are in memory.

#include <fmt/format.h>

#include <cmath>
#include <deque>

#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/formats/manager_log/log_config.h"
#include "sim/import/formats/manager_log/log_nodes.h"
#include "sim/import/formats/manager_log/logged_app.h"
#include "sim/import/formats/rest/app_totals.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

// An app's last lines come from several threads, so it stays open a little longer.
constexpr Millis kAfterlife = 30'000;
constexpr std::int64_t kAfterlifeEntries = 100'000;
constexpr Millis kZoneStep = 900'000;

/// `key=value` pairs between commas, where a value's own comma is `\,`.
const YamlNode& parse_summary(std::string_view text, int line, YamlArena& arena) {
  std::vector<YamlField> fields;
  std::string pair;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at < text.size() && text[at] != ',') {
      pair += text[at] == '\\' && at + 1 < text.size() ? text[++at] : text[at];
      continue;
    }
    const std::string_view whole = arena.copy(std::exchange(pair, {}));
    const std::size_t equals = whole.find('=');
    if (equals != std::string_view::npos)
      fields.push_back({whole.substr(0, equals), arena.scalar(whole.substr(equals + 1), line), line});
  }
  return *arena.map(fields, line);
}

class LogImporter final : public Importer {
 public:
  explicit LogImporter(Findings& findings)
      : findings_{findings}, nodes_{findings}, config_{findings}, totals_{findings} {}

  void read(InputFile& file) override {
    YamlArena arena{file.path()};
    file.read_as_log();
    while (const auto line = file.next_line()) {
      try {
        read_line(strip_blanks(*line), file, arena);
      } catch (const InputError&) {
        if (file.line_was_ended()) throw;
      }
    }
    // A copy of a live log often ends so.
    if (!file.line_was_ended())
      findings_.notes.assumed(
          fmt::format("{} is cut off within line {}: the lines before it stand", file.path(), file.line()));
  }

  void finish() override {
    while (!apps_.empty()) close(apps_.begin());
    nodes_.finish();
    config_.finish();
    if (highest_priority_ > 0)
      findings_.logged_settings.set("yarn.cluster.max-application-priority", std::to_string(highest_priority_));
  }

 private:
  using AppKey = std::pair<std::int64_t, std::int64_t>;
  using Apps = std::map<AppKey, LoggedApp>;
  struct Ending {
    AppKey app;
    Millis time;
    std::int64_t entry;
  };

  void read_line(std::string_view line, InputFile& file, YamlArena& arena) {
    if (line.find('\0') != std::string_view::npos)
      file.fail("this line is garbled: it has binary data", "Delete the line.");
    const auto entry = parse_log_entry(line);
    if (!entry) return config_.read_continuation({line, file});
    now_ = entry->time;
    ++entries_;
    config_.end_entry();
    close_ended_apps();

    LogCursor message{entry->message, file};
    if (message.rest().starts_with("appId=")) {
      read_summary(parse_summary(message.rest(), file.line(), arena), message);
      arena.clear();
    } else if (message.take("STARTUP_MSG:") || message.take("Transitioning to active")) {
      nodes_.manager_restarted();
    } else if (!read_container(message) && !read_app(message) && !nodes_.read(message, now_)) {
      config_.read_entry(message);
    }
  }

  LoggedApp& open(const YarnId& id) {
    const auto [entry, is_new] = apps_.try_emplace({id.cluster, id.app});
    if (is_new) entry->second.submission.name = id.app_name();
    return entry->second;
  }

  LoggedApp* find(const YarnId& id) {
    const auto entry = apps_.find({id.cluster, id.app});
    return entry == apps_.end() ? nullptr : &entry->second;
  }

  bool read_container(LogCursor message) {
    if (message.take("Assigned container ")) {
      const YarnId id = message.id();
      const Resources size = message.size(&findings_.types);
      nodes_.read_host(message, now_);
      LoggedApp& app = open(id);
      const std::int64_t held = app.open_containers();
      app.start_container(id, size, now_, open_containers_ > held);
      open_containers_ += app.open_containers() - held;
      findings_.notes.read("container", "allocated", app.open_containers() - held);
    } else if (message.rest().starts_with("container_")) {
      const YarnId id = message.id();
      if (!message.take(" Container Transitioned from ")) return true;
      has_transitions_ = true;
      change_container(id, message.past(" to ").word());
    } else if (!has_transitions_ && message.take("Released container ")) {
      change_container(message.id(), "COMPLETED");
    } else if (message.take("assignedContainer application attempt=")) {
      LoggedApp* app = find(message.id());
      if (app != nullptr && message.seek("requestedPartition="))
        app->next_label = message.rest().empty() ? "" : message.word();
    } else {
      return false;
    }
    return true;
  }

  void change_container(const YarnId& id, std::string_view state) {
    LoggedApp* app = find(id);
    if (app == nullptr) return;
    if (state == "RUNNING") app->container_runs(id);
    if (state != "COMPLETED" && state != "RELEASED" && state != "KILLED" && state != "EXPIRED") return;
    open_containers_ -= app->open_containers();
    app->end_container(id, state, now_);
    open_containers_ += app->open_containers();
  }

  LoggedApp& submit(const YarnId& id) {
    LoggedApp& app = open(id);
    if (!app.submitted) app.submitted = now_;
    return app;
  }

  bool read_app(LogCursor message) {
    if (message.take("Storing application with id ")) {
      submit(message.id());
    } else if (message.take("Accepted application ")) {
      Submission& submission = submit(message.id()).submission;
      submission.user = message.past("from user: ").word(",");
      submission.queue = message.past("in queue: ").word();
    } else if (message.take("Priority '")) {
      const int priority = static_cast<int>(std::clamp<double>(message.number(), 0, INT32_MAX));
      if (priority > 0 && message.take("' is acceptable") && message.seek("for application: "))
        open(message.id()).submission.priority = priority;
      highest_priority_ = std::max(highest_priority_, priority);
    } else if (message.take("Application removed - appId: ")) {
      // The leaf has the full path, in versions where short names may repeat.
      LoggedApp* app = find(message.id());
      if (app == nullptr || message.rest().find("leaf-queue") != std::string_view::npos) return true;
      app->submission.user = message.past(" user: ").word(" ");
      app->submission.queue = message.past(" queue: ").word();
    } else if (message.take("Application Attempt ")) {
      const YarnId id = message.id();
      if (message.take(" is done")) end(id);
    } else if (message.rest().starts_with("appattempt_")) {
      LoggedApp* app = find(message.id());
      if (app != nullptr && message.take(" State change from ")) change_attempt(*app, message.past(" to ").word());
    } else {
      return false;
    }
    return true;
  }

  void change_attempt(LoggedApp& app, std::string_view state) const {
    if (state == "SUBMITTED") app.done.reset();
    if (state == "SCHEDULED") app.awaits_master = true;
    if (state == "LAUNCHED_UNMANAGED_SAVING") app.is_unmanaged = true;
    if (state == "RUNNING" && !app.registered) app.registered = now_;
    if (state == "ALLOCATED") app.registered.reset();
  }

  void end(const YarnId& id) {
    LoggedApp* app = find(id);
    if (app == nullptr || app->done) return;
    app->done = now_;
    endings_.push_back({{id.cluster, id.app}, now_, entries_});
  }

  void read_summary(const YamlNode& summary, LogCursor& message) {
    const YarnId id = message.past("appId=").id();
    const Millis finish = required_whole(summary, "finishTime", "an app's summary");
    LoggedApp* app = find(id);
    const bool is_followed = app != nullptr && app->submitted && app->had_containers();
    // A restart repeats old summaries, whose lines say nothing of the time zone.
    if (finish > 0 && (is_followed || !knows_zone_) && std::abs(now_ - finish) < 15 * 4 * kZoneStep) {
      findings_.local_clock_offset = std::llround(static_cast<double>(now_ - finish) / kZoneStep) * kZoneStep;
      knows_zone_ = true;
    }
    if (is_followed) {
      app->type = text_at(summary, "applicationType");
      app->submission.user = name_at(summary, "user", app->submission.user);
      if (!app->submission.queue.starts_with("root."))
        app->submission.queue = name_at(summary, "queue", app->submission.queue);
      return end(id);
    }
    totals_.add(summary);
    if (app != nullptr) open_containers_ -= app->open_containers();
    apps_.erase({id.cluster, id.app});
  }

  void close_ended_apps() {
    for (; !endings_.empty(); endings_.pop_front()) {
      const Ending& ending = endings_.front();
      if (std::abs(now_ - ending.time) < kAfterlife && entries_ - ending.entry < kAfterlifeEntries) return;
      const auto app = apps_.find(ending.app);
      if (app != apps_.end() && app->second.done == ending.time) close(app);
    }
  }

  void close(Apps::iterator app) {
    open_containers_ -= app->second.open_containers();
    app->second.add_to(findings_, now_);
    apps_.erase(app);
  }

  Findings& findings_;
  LogNodes nodes_;
  LogConfig config_;
  AppTotals totals_;
  Apps apps_;
  std::deque<Ending> endings_;
  Millis now_ = 0;
  std::int64_t entries_ = 0;
  std::int64_t open_containers_ = 0;
  int highest_priority_ = 0;
  bool has_transitions_ = false;
  bool knows_zone_ = false;
};

Millis first_time(std::string_view head) {
  for (const std::string& line : split_list(head, "\n")) {
    if (const auto entry = parse_log_entry(line)) return entry->time;
  }
  return 0;
}

bool looks_like_log(std::string_view head) {
  const auto has = [&](std::string_view sign) { return head.find(sign) != std::string_view::npos; };
  return (has(" INFO ") || has(" WARN ") || has(" DEBUG ") || has(" ERROR ")) && first_time(head) != 0;
}

}  // namespace

Format manager_log_format() {
  return {"rm-log", "the ResourceManager's log, or its app summaries", looks_like_log, make_importer<LogImporter>,
          first_time};
}

}  // namespace fairway
