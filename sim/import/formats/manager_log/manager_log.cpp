// The ResourceManager's log. Only the apps that are live at a time are in memory.

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <set>

#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/formats/manager_log/log_config.h"
#include "sim/import/formats/manager_log/log_merge.h"
#include "sim/import/formats/manager_log/log_nodes.h"
#include "sim/import/formats/manager_log/logged_app.h"
#include "sim/import/formats/rest/app_totals.h"
#include "sim/io/files/spill_stream.h"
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

/// How many containers were open before the present millisecond, whatever the order of its lines.
class OpenCount {
 public:
  [[nodiscard]] std::int64_t before(Millis now) const { return now == changed_at_ ? before_ : count_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  void add(std::int64_t change, Millis now) {
    before_ = before(now);
    changed_at_ = now;
    count_ += change;
  }

 private:
  std::int64_t count_ = 0;
  std::int64_t before_ = 0;
  Millis changed_at_ = 0;
};

class LogImporter final : public Importer {
 public:
  explicit LogImporter(Findings& findings)
      : findings_{findings}, files_{findings}, nodes_{findings}, config_{findings}, totals_{findings} {}

  void read(InputFile& /*file*/) override {}
  void read_later(Millis start, const LogMerge::Open& open) override { files_.add(start, open); }

  void finish() override {
    files_.read([&](const auto& entry, std::string_view line, InputFile& file) { read_line(entry, line, file); });
    while (!apps_.empty()) close(apps_.begin());
    nodes_.finish();
    config_.finish();
    if (highest_priority_ > 0)
      findings_.logged_settings.set("yarn.cluster.max-application-priority", std::to_string(highest_priority_));
    // Now that the limits on containers are known.
    YamlArena arena{findings_.files.front()};
    std::string summary;
    for (std::istream& summaries = bare_summaries_.in(); std::getline(summaries, summary); arena.clear()) {
      findings_.bad_records.attempt("line", [&] { totals_.add(parse_summary(summary, 0, arena)); });
    }
  }

 private:
  using AppKey = std::pair<std::int64_t, std::int64_t>;
  struct LiveApp : LoggedApp {
    OpenCount open;
  };
  using Apps = std::map<AppKey, LiveApp>;
  struct Ending {
    AppKey app;
    Millis time;
    std::int64_t entry;
  };

  void read_line(const std::optional<LogEntry>& entry, std::string_view line, InputFile& file) {
    if (line.find('\0') != std::string_view::npos)
      file.fail("this line is garbled: it has binary data", "Delete the line.");
    if (!entry) return config_.read_continuation({line, file});
    now_ = entry->time;
    config_.end_entry();
    LogCursor message{entry->message, file};
    if (message.rest().starts_with("appId=")) {
      read_summary(message, file);
    } else if (message.take("STARTUP_MSG:") || message.take("Transitioning to active")) {
      nodes_.manager_restarted(now_);
    } else if (!read_container(message) && !read_app(message) && !nodes_.read(message, now_)) {
      return config_.read_entry(message);
    }
    // Other lines may be quoted from an app's own log, so their times say nothing.
    last_fact_ = std::max(last_fact_, now_);
    ++entries_;
    close_ended_apps();
  }

  /// What is said of an app long after its end goes nowhere.
  LiveApp& app_of(const YarnId& id) {
    const AppKey key{id.cluster, id.app};
    if (const auto live = apps_.find(key); live != apps_.end()) return live->second;
    if (closed_.contains(key)) return forgotten_ = {};
    LiveApp& app = apps_[key];
    app.submission.name = id.app_name();
    return app;
  }

  template <class Change>
  void change_container(const YarnId& id, const Change& change) {
    LiveApp& app = app_of(id);
    if (&app == &forgotten_) return;
    LoggedApp::Container& container = app.container(id);
    const bool was_open = container.is_open();
    change(app, container);
    const int opened = (container.is_open() ? 1 : 0) - (was_open ? 1 : 0);
    app.open.add(opened, now_);
    open_.add(opened, now_);
  }

  /// A restarted manager logs the containers that it recovers, so only the first start counts.
  void start_container(const YarnId& id, const Resources& size, bool left_room) {
    change_container(id, [&](LiveApp& app, LoggedApp::Container& container) {
      container.left_room = container.left_room || left_room;
      if (container.start <= now_) return;
      container.start = now_;
      container.shape = app.shape_of(size);
      container.had_rivals = open_.before(now_) > app.open.before(now_);
    });
  }

  void move_container(const YarnId& id, std::string_view state) {
    using Fate = LoggedApp::Container::Fate;
    const bool ends = state == "COMPLETED" || state == "RELEASED" || state == "KILLED" || state == "EXPIRED";
    if (!ends && state != "RUNNING") return;
    change_container(id, [&](LiveApp& /*app*/, LoggedApp::Container& container) {
      container.has_run = container.has_run || !ends;
      if (!ends) return;
      container.end = std::min(container.end, now_);
      container.fate = state == "COMPLETED" ? Fate::kCompleted : state == "RELEASED" ? Fate::kReleased : Fate::kKilled;
    });
  }

  bool read_container(LogCursor message) {
    if (message.rest().starts_with("container_")) {
      const YarnId id = message.id();
      if (!message.take(" Container Transitioned from ")) return true;
      has_transitions_ = true;
      move_container(id, message.past(" to ").word());
    } else if (message.take("Assigned container ")) {
      const YarnId id = message.id();
      const Resources size = message.size(&findings_.types);
      start_container(id, size, nodes_.read_host(message, now_).memory_mib() >= size.memory_mib());
    } else if (message.take("USER=")) {
      // Hadoop 2.9 and 2.10 give a container's size only in the audit line.
      if (!message.seek("OPERATION=AM Allocated Container") || !message.seek("CONTAINERID=")) return true;
      const YarnId id = message.id();
      if (message.seek("RESOURCE=")) start_container(id, message.size(&findings_.types), false);
    } else if (!has_transitions_ && message.take("Released container ")) {
      move_container(message.id(), "COMPLETED");
    } else if (message.take("assignedContainer application attempt=")) {
      LoggedApp& app = app_of(message.id());
      if (message.seek("requestedPartition=")) app.next_label = message.rest().empty() ? "" : message.word();
    } else {
      return false;
    }
    return true;
  }

  LoggedApp& submit(const YarnId& id) {
    LoggedApp& app = app_of(id);
    app.submitted = std::min(now_, app.submitted.value_or(kForever));
    return app;
  }

  /// The full path wins, in versions where short names may repeat.
  static void name_queue(Submission& submission, std::string queue) {
    if (queue.starts_with("root.") || !submission.queue.starts_with("root.")) submission.queue = std::move(queue);
  }

  bool read_app(LogCursor message) {
    if (message.take("Storing application with id ")) {
      submit(message.id());
    } else if (message.take("Accepted application ")) {
      Submission& submission = submit(message.id()).submission;
      submission.user = message.past("from user: ").word(",");
      name_queue(submission, message.past("in queue: ").word());
    } else if (message.take("Priority '")) {
      const int priority = static_cast<int>(std::clamp<double>(message.number(), 0, INT32_MAX));
      if (priority > 0 && message.take("' is acceptable") && message.seek("for application: "))
        app_of(message.id()).submission.priority = priority;
      highest_priority_ = std::max(highest_priority_, priority);
    } else if (message.take("Application removed - appId: ")) {
      Submission& submission = app_of(message.id()).submission;
      if (message.rest().find("leaf-queue") != std::string_view::npos) return true;
      submission.user = message.past(" user: ").word(" ");
      name_queue(submission, message.past(" queue: ").word());
    } else if (message.take("Application Attempt ")) {
      const YarnId id = message.id();
      if (!message.take(" is done")) return true;
      std::optional<Millis>& done = app_of(id).attempt(id).done;
      done = done.value_or(now_);
      endings_.push_back({{id.cluster, id.app}, now_, entries_});
    } else if (message.rest().starts_with("appattempt_")) {
      const YarnId id = message.id();
      if (message.take(" State change from ")) move_attempt(id, message.past(" to ").word());
    } else {
      return false;
    }
    return true;
  }

  void move_attempt(const YarnId& id, std::string_view state) {
    LoggedApp& app = app_of(id);
    LoggedApp::Attempt& attempt = app.attempt(id);
    if (state == "SCHEDULED") attempt.was_scheduled = true;
    if (state == "LAUNCHED_UNMANAGED_SAVING") app.is_unmanaged = true;
    if (state == "RUNNING") attempt.registered = attempt.registered.value_or(now_);
  }

  void read_summary(LogCursor message, const InputFile& file) {
    const std::string_view text = message.rest();
    YamlArena arena{file.path()};
    const YamlNode& summary = parse_summary(text, file.line(), arena);
    const YarnId id = message.past("appId=").id();
    const Millis finish = required_whole(summary, "finishTime", "an app's summary");
    LoggedApp& app = app_of(id);
    if (app.summarised) return;
    // A restart repeats old summaries, whose lines say nothing of the time zone.
    const bool is_followed = app.submitted && app.had_containers();
    const Millis offset = std::llround(static_cast<double>(now_ - finish) / kZoneStep) * kZoneStep;
    const bool is_prompt =
        is_followed || (!findings_.local_clock_offset && std::abs(now_ - finish - offset) < kAfterlife);
    if (finish > 0 && is_prompt && std::abs(offset) < 15 * 4 * kZoneStep) findings_.local_clock_offset = offset;
    app.summary = text;
    app.summarised = now_;
    app.type = text_at(summary, "applicationType");
    app.submission.user = name_at(summary, "user", app.submission.user);
    if (!app.submission.queue.starts_with("root."))
      app.submission.queue = name_at(summary, "queue", app.submission.queue);
    endings_.push_back({{id.cluster, id.app}, now_, entries_});
  }

  void close_ended_apps() {
    for (; !endings_.empty(); endings_.pop_front()) {
      const Ending& ending = endings_.front();
      if (now_ - ending.time < kAfterlife && entries_ - ending.entry < kAfterlifeEntries) return;
      const auto app = apps_.find(ending.app);
      if (app != apps_.end() && app->second.done() && app->second.done() <= ending.time) close(app);
    }
  }

  void close(Apps::iterator entry) {
    const LiveApp& app = entry->second;
    open_.add(-app.open.count(), now_);
    if (app.summarised && !(app.submitted && app.had_containers())) {
      bare_summaries_.out() << app.summary << '\n';
    } else {
      app.add_to(findings_, last_fact_);
    }
    closed_.insert(entry->first);
    apps_.erase(entry);
  }

  Findings& findings_;
  LogMerge files_;
  LogNodes nodes_;
  LogConfig config_;
  AppTotals totals_;
  Apps apps_;
  std::set<AppKey> closed_;
  LiveApp forgotten_;
  SpillStream bare_summaries_;  ///< Of the apps whose containers the log does not show.
  std::deque<Ending> endings_;
  OpenCount open_;
  Millis now_ = 0;
  Millis last_fact_ = 0;
  std::int64_t entries_ = 0;
  int highest_priority_ = 0;
  bool has_transitions_ = false;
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
