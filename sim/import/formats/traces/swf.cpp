// The Standard Workload Format of the Parallel Workloads Archive, and SWIM, which only looks like it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scheduler/base/quantities.h"
#include "scheduler/config/properties/java_text.h"
#include "sim/import/assemble/cluster_choice.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

/// Counted from 1, as the format's definition does.
enum Column : std::size_t {
  kJob = 1,
  kSubmit,
  kWait,
  kRunTime,
  kProcessors,
  kUsedMemory = 7,
  kAskedProcessors,
  kAskedMemory = 10,
  kStatus,
  kUser,
  kQueue = 15,
  kStandardColumns = 18,
  kQueueName = 20,
};

std::vector<std::string> cells_of(std::string_view line) { return split_list(line, " \t"); }
bool is_comment(std::string_view line) { return line.starts_with(';') || line.starts_with('#'); }

class Row {
 public:
  Row(std::string_view line, const InputFile& file) : cells_{cells_of(line)}, file_{file} {
    if (cells_.size() < kStandardColumns) {
      file.fail(fmt::format("this job has {} columns, and SWF has 18", cells_.size()), "The file may be cut off.");
    }
  }

  /// Empty for -1, which means unknown.
  [[nodiscard]] std::optional<double> number(Column column, double most = 1e10) const {
    const auto value = java::parse_double(text(column));
    if (!value || !(*value <= most)) {
      file_.fail(
          fmt::format("column {} must be a number up to {}, not {}", std::size_t{column}, most, quote(text(column))));
    }
    return *value < 0 ? std::nullopt : value;
  }
  [[nodiscard]] std::optional<Millis> time(Column column) const {
    const auto seconds = number(column);
    return seconds ? std::optional{std::llround(*seconds * 1000)} : std::nullopt;
  }
  [[nodiscard]] const std::string& text(Column column) const { return cells_[column - 1]; }
  /// MetaCentrum's extension, which lists the hosts and names the queue.
  [[nodiscard]] bool is_extended() const {
    return cells_.size() >= kQueueName && cells_[kStandardColumns].starts_with('{');
  }

 private:
  std::vector<std::string> cells_;
  const InputFile& file_;
};

class SwfImporter final : public Importer {
 public:
  explicit SwfImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    start_ = 0;
    while (auto line = file.next_line()) {
      const std::string_view text = strip_blanks(*line);
      if (is_comment(text)) {
        read_header(text.substr(1));
      } else if (!text.empty()) {
        findings_.bad_records.attempt("job", [&] { add_job(Row{text, file}); });
      }
    }
  }

  /// The header counts processors and nodes, but not memory, so memory is made never to run short.
  void finish() override {
    const std::int64_t processors = std::max(max_processors_ > 0 ? max_processors_ : max_nodes_, widest_job_);
    if (max_processors_ == 0 && max_nodes_ == 0) return;
    const std::int64_t nodes = max_nodes_ > 0 && processors % max_nodes_ == 0 ? max_nodes_ : processors;
    const std::int64_t cores = processors / nodes;
    const std::int64_t memory = std::min(cores * ((most_memory_ + 1023) / 1024 * 1024), kMostMemoryMib);
    add_node_group({.group = "node", .size = size_of(memory, cores)}, nodes, findings_.guessed_nodes);
  }

 private:
  void read_header(std::string_view comment) {
    const std::vector<std::string> parts = split_list(comment, ": \t");
    if (parts.size() > 1 && parts[0] == "Preemption") lists_only_parts_ = lower_case(parts[1]) == "yes";
    const std::int64_t value = parts.size() < 2 ? 0 : parse_whole(parts[1]).value_or(0);
    if (value <= 0) return;
    if (parts[0] == "MaxNodes" && value <= kMostCores) max_nodes_ = value;
    if (parts[0] == "MaxProcs" && value <= kMostCores) max_processors_ = value;
    if (parts[0] == "UnixStartTime" && value <= kLatestTime / 1000) start_ = value * 1000;
  }

  std::int64_t memory_per_processor(const Row& row, double processors) {
    constexpr double kMostBytes = 1e15;
    double kib = row.number(kAskedMemory, kMostBytes).value_or(0);
    if (row.is_extended() && kib > 0) {
      findings_.notes.assumed("job", "in MetaCentrum's extended format: memory is in bytes, for the whole job");
      kib /= 1024 * processors;
    }
    if (kib == 0) kib = row.number(kUsedMemory, kMostBytes).value_or(0);
    if (kib == 0) findings_.notes.assumed("job", "without memory: 1 GiB for each processor");
    return kib == 0 ? 1024 : std::llround(std::min<double>(std::ceil(kib / 1024), kMostMemoryMib / 2.0));
  }

  void add_job(const Row& row) {
    const auto submit = row.time(kSubmit);
    auto run_time = row.time(kRunTime);
    auto wait = row.time(kWait);
    double processors = row.number(kProcessors, kMostCores).value_or(0);
    if (processors < 1) processors = row.number(kAskedProcessors, kMostCores).value_or(0);
    const double status = row.number(kStatus).value_or(1);
    if (status >= 2 && status <= 4) {
      if (!lists_only_parts_) return findings_.notes.skipped("line", "for a part of a job that another line sums up");
      Parts& parts = parts_.try_emplace(row.text(kJob), Parts{wait}).first->second;
      parts.run_time += run_time.value_or(0);
      if (status == 2) return;  // It goes on in a later line.
      run_time = parts.run_time;
      wait = parts.first_wait;
      parts_.erase(row.text(kJob));
    }
    if (!submit || !run_time || processors < 1 || !row.number(kJob)) {
      return findings_.notes.skipped("job", "without a submit time, a run time or processors");
    }

    AppSpec app;
    Submission& submission = app.submission;
    submission.name = "job" + row.text(kJob);
    if (row.number(kUser)) submission.user = "user" + row.text(kUser);
    if (row.number(kQueue)) submission.queue = "queue" + row.text(kQueue);
    if (row.is_extended()) submission.queue = row.text(kQueueName);
    std::ranges::replace_if(
        submission.queue, [](char letter) { return letter == '.' || letter == ',' || letter < ' '; }, '_');
    app.submit = start_ + *submit;
    if (wait) app.recorded = {app.submit + *wait, app.submit + *wait + *run_time};
    StageSpec& stage = app.stages.emplace_back();
    stage.count = static_cast<int>(processors);
    stage.request.size = size_of(memory_per_processor(row, processors), 1);
    stage.duration = *run_time;
    if (stage.count > 1) submission.gang_size = stage.count;

    widest_job_ = std::max<std::int64_t>(widest_job_, stage.count);
    most_memory_ = std::max(most_memory_, stage.request.size.memory_mib());
    findings_.notes.read("job", "");
    findings_.notes.assumed("a job is a gang of one-vcore containers, one for each processor, with no master");
    findings_.add_app(app, {.whole_seconds = row.text(kSubmit).find('.') == std::string::npos});
  }

  struct Parts {
    std::optional<Millis> first_wait;
    Millis run_time = 0;
  };

  Findings& findings_;
  Millis start_ = 0;
  bool lists_only_parts_ = false;  ///< Of a job that was preempted, with no line that sums them up.
  std::map<std::string, Parts> parts_;
  std::int64_t max_nodes_ = 0;
  std::int64_t max_processors_ = 0;
  std::int64_t widest_job_ = 1;
  std::int64_t most_memory_ = 1024;
};

class SwimImporter final : public Importer {
 public:
  explicit SwimImporter(Findings& /*findings*/) {}
  void read(InputFile& file) override {
    throw InputError{{file.path(), 1},
                     "this SWIM trace gives the bytes that each job moved, but no durations or task counts, so it "
                     "cannot be replayed",
                     "Describe such a load to 'fairway generate' instead."};
  }
};

std::vector<std::string> first_row(std::string_view head) {
  for (const std::string& line : split_list(head, "\n")) {
    if (!is_comment(line)) return cells_of(line);
  }
  return {};
}

bool are_numbers(const std::vector<std::string>& cells, std::ptrdiff_t first, std::ptrdiff_t end) {
  return std::ssize(cells) >= end &&
         std::all_of(cells.begin() + first, cells.begin() + end,
                     [](const std::string& cell) { return java::parse_double(cell).has_value(); });
}

}  // namespace

Format swf_format() {
  return {"swf", "the Standard Workload Format",
          [](std::string_view head) {
            return are_numbers(first_row(head), 0, kStatus) ||
                   (strip_blanks(head).starts_with(';') && head.find("Version:") != std::string_view::npos);
          },
          make_importer<SwfImporter>};
}

Format swim_format() {
  return {"swim", "SWIM, which is refused",
          [](std::string_view head) {
            const std::vector<std::string> row = first_row(head);
            return are_numbers(row, 1, 6) && row.front().starts_with("job");
          },
          make_importer<SwimImporter>};
}

}  // namespace fairway
