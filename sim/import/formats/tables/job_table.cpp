// A table with a row for each job of a GPU or batch cluster: Slurm's sacct, and traces such as Helios, Acme and Philly.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "scheduler/base/quantities.h"
#include "scheduler/config/settings/keys.h"
#include "sim/import/findings.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/csv_reader.h"
#include "sim/io/text/dates.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

/// Each of our columns, with the titles that it has in known tables. The first that a table has counts.
constexpr std::pair<std::string_view, std::string_view> kJobColumns[] = {
    {"job", "job-id,job-id-raw,job,job-name,name"},
    {"user", "user,user-name"},
    {"queue", "account,vc,cluster,type,partition,queue"},
    {"submit", "submit,submit-time,submitted-time,timestamp"},
    {"start", "start,start-time"},
    {"end", "end,end-time"},
    {"duration", "elapsed,elapsed-raw,duration,run-time"},
    {"limit", "timelimit"},
    {"gpus", "gpu-num,num-gpus,num-gpu,gpus"},
    {"cpus", "alloc-cpus,ncpus,req-cpus,cpu-num,num-cpus,cpus"},
    {"memory", "memory,mem"},
    {"nodes", "nnodes,alloc-nodes,node-num,num-nodes,nodes"},
    {"tres", "alloc-tres"},
    {"asked-tres", "req-tres"}};

constexpr double kGpusOfNode = 8;

using JobColumns = std::map<std::string_view, std::size_t>;

/// A title in one letter case, such as ALLOCTRES, does not show where its words part.
std::string without_hyphens(std::string title) {
  std::erase(title, '-');
  return title;
}

JobColumns find_job_columns(const CsvReader::Cells& titles, const std::map<std::string, std::string>& given) {
  JobColumns found;
  for (const auto& [ours, known] : kJobColumns) {
    const auto mapped = given.find(std::string{ours});
    for (const std::string& title : mapped == given.end() ? split_list(known) : std::vector{mapped->second}) {
      const auto column = std::ranges::find(titles, without_hyphens(title), without_hyphens);
      if (column != titles.end()) found.try_emplace(ours, column - titles.begin());
    }
  }
  return found;
}

bool is_job_header(const JobColumns& columns) {
  return columns.contains("submit") && (columns.contains("end") || columns.contains("duration")) &&
         (columns.contains("gpus") || columns.contains("cpus") || columns.contains("tres") ||
          columns.contains("asked-tres"));
}

/// Slurm's [days-]hours:minutes:seconds, or any of our own spellings.
std::optional<Millis> parse_span(const std::string& text) {
  if (text.find(':') == std::string::npos) return parse_time(text);
  const std::vector<std::string> parts = split_list(text, "-:");
  constexpr std::array<double, 4> kUnits{1000, 60'000, 3'600'000, 86'400'000};
  double total = 0;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const std::optional<double> amount = parse_number(parts[parts.size() - 1 - place]);
    if (!amount || *amount < 0 || *amount > 1e5 || place >= kUnits.size()) return {};
    total += *amount * kUnits.at(place);
  }
  return std::llround(total);
}

class JobRow {
 public:
  JobRow(const CsvReader& csv, const JobColumns& columns, const std::string& path)
      : csv_{csv}, columns_{columns}, path_{path} {}

  [[nodiscard]] std::string text(std::string_view name) const {
    const auto column = columns_.find(name);
    const std::string cell = column == columns_.end() ? "" : csv_.cell(column->second);
    if (std::ranges::any_of(cell, [](unsigned char letter) { return letter < ' '; }))
      fail(name, "text without control characters");
    return cell == "Unknown" || cell == "None" || cell == "UNLIMITED" || cell == "Partition_Limit" || cell == "INVALID"
               ? ""
               : cell;
  }

  [[nodiscard]] std::optional<Millis> time(std::string_view name) const {
    const std::string cell = text(name);
    if (cell.empty()) return {};
    if (const auto date = parse_date(cell)) return date->since_1970;
    if (const auto date = name == "duration" ? std::nullopt : parse_compact_date(cell)) return date;
    if (name != "duration" && is_spreadsheet_date(cell)) fail(name, "a date, but a spreadsheet's count of days");
    const std::optional<Millis> time = parse_span(cell);
    if (!time || *time > kLatestTime) fail(name, "a time or a date, year first");
    return time;
  }

  /// From its own column or else from Slurm's list of resources, where it is called `in_list`.
  [[nodiscard]] std::string amount(std::string_view name, const std::string& in_list) const {
    for (const std::string& part : split_list(text("tres").empty() ? text("asked-tres") : text("tres"))) {
      // A kind of GPU is listed after the sum of all kinds, or in its place.
      if (part.starts_with(in_list + "=") || part.starts_with(in_list + ":")) return part.substr(part.find('=') + 1);
    }
    return text(name);
  }

  [[nodiscard]] double count(std::string_view name, const std::string& in_list) const {
    const std::string cell = amount(name, in_list);
    const std::optional<double> value = cell.empty() ? 0 : parse_number(cell);
    if (!value || *value < 0 || *value > kMostCores) fail(name, "a count");
    return *value;
  }

  [[noreturn]] void fail(std::string_view name, std::string_view wanted) const {
    throw InputError{{path_, csv_.line()}, fmt::format("this job's '{}' is not {}", name, wanted)};
  }

 private:
  const CsvReader& csv_;
  const JobColumns& columns_;
  const std::string& path_;
};

class JobTableImporter final : public Importer {
 public:
  explicit JobTableImporter(Findings& findings) : findings_{findings} {
    for (const std::string& pair : findings.options.columns) {
      const std::size_t equals = pair.find('=');
      const std::string ours = lower_case(pair.substr(0, equals));
      std::vector<std::string> names;
      for (const auto& column : kJobColumns) names.emplace_back(column.first);
      if (equals == std::string::npos || std::ranges::count(names, ours) == 0) {
        throw InputError{
            {"--column"}, quote(pair) + " is not OURS=THEIRS", fmt::format("Ours are: {}.", fmt::join(names, ", "))};
      }
      given_[ours] = column_name(pair.substr(equals + 1));
    }
  }

  void read(InputFile& file) override {
    CsvReader csv{file, [&](const CsvReader::Cells& titles) { return is_job_header(find_job_columns(titles, given_)); },
                  "column names with a submit time, an end or a duration, and GPUs or CPUs; --column names them"};
    for (const auto& [ours, theirs] : given_) {
      if (!csv.find_column(theirs)) file.fail(fmt::format("there is no column {} for '{}'", quote(theirs), ours));
    }
    const JobColumns columns = find_job_columns(csv.columns(), given_);
    for (bool has_more = true; has_more;) {
      const int line = file.line();
      const bool is_read = findings_.bad_records.attempt("row", [&] {
        has_more = csv.next();
        if (has_more) add_job({csv, columns, file.path()});
      });
      if (!is_read && file.line() == line) break;
    }
    if (findings_.options.policy.empty())
      findings_.notes.assumed("the hdrf policy: an estimate of the scheduler that ran these jobs (--policy)");
    findings_.policy = "hdrf";
  }

 private:
  StageSpec members_of(const JobRow& row) {
    const double gpus = row.count("gpus", "gres/gpu");
    const double members = std::max(
        {1.0, row.count("nodes", "node"), row.amount("nodes", "node").empty() ? std::ceil(gpus / kGpusOfNode) : 1});
    const double cpus = std::max(row.count("cpus", "cpu"), members);
    const std::string memory = row.amount("memory", "mem");
    const std::optional<std::int64_t> mib = memory.empty() ? std::llround(1024 * cpus) : parse_memory_mib(memory);
    if (!mib) row.fail("memory", "an amount such as 64G");
    if (memory.empty()) findings_.notes.assumed("job", "without memory: 1 GiB for each CPU");
    const auto each = [&](double all) { return std::llround(std::ceil(all / members)); };
    if (gpus > 0) findings_.types.declare(ResourceTypes::kGpuName);
    return {.request = {size_of(std::max<std::int64_t>(1, each(static_cast<double>(*mib))), each(cpus), each(gpus))},
            .count = static_cast<int>(members)};
  }

  void add_job(const JobRow& row) {
    ImportNotes& notes = findings_.notes;
    AppSpec app;
    Submission& submission = app.submission;
    const std::string id = row.text("job");
    if (id.find('.') != std::string::npos && id.find_first_of("0123456789") == 0)
      return notes.skipped("row", "for a step of a job");
    submission.name = id.empty() ? fmt::format("job{}", findings_.apps.size() + 1) : id;
    if (const std::string user = row.text("user"); !user.empty()) submission.user = user;
    if (const std::string queue = row.text("queue");
        !queue.empty() && (given_.contains("queue") || !parse_number(queue)))
      submission.queue = queue;
    std::ranges::replace_if(
        submission.queue, [](char letter) { return letter == '.' || letter == ',' || letter == ' '; }, '_');
    const std::optional<Millis> submit = row.time("submit");
    if (!submit) row.fail("submit", "given");
    app.submit = *submit;

    const std::optional<Millis> start = row.time("start");
    const std::optional<Millis> end = row.time("end");
    StageSpec& stage = app.stages.emplace_back(members_of(row));
    stage.duration = start && end ? *end - *start : row.time("duration").value_or(0);
    if (stage.duration <= 0 && (start || end || row.text("limit").empty()))
      return notes.skipped("job", "that never ran");
    if (stage.duration <= 0) {
      stage.duration = findings_.options.duration.value_or(row.time("limit").value_or(0));
      notes.assumed("job", "still pending: it runs for its time limit");
    }
    if (start >= submit) app.recorded = {start, end};
    if (start && !end) notes.assumed("job", "still running: it ends where the record does");
    if (stage.count > 1) submission.gang_size = stage.count;
    app.rendezvous = stage.count > 1;
    notes.read("job", "");
    findings_.add_app(app);
  }

  Findings& findings_;
  std::map<std::string, std::string> given_;
};

bool looks_like_job_table(std::string_view head) {
  constexpr std::size_t kMostLinesAbove = 10;
  std::vector<std::string> lines = split_list(head.substr(0, 8192), "\r\n");
  lines.resize(std::min(lines.size(), kMostLinesAbove));
  return std::ranges::any_of(lines, [](const std::string& line) {
    CsvReader::Cells titles;
    for (const std::string& title : split_list(line, ",;|\t\"")) titles.push_back(column_name(title));
    return is_job_header(find_job_columns(titles, {}));
  });
}

}  // namespace

Format job_table_format() {
  return {"jobs", "a table of jobs, such as Slurm's sacct -P", looks_like_job_table, make_importer<JobTableImporter>};
}

}  // namespace fairway
