// The node and pod lists of Alibaba's cluster-trace-gpu-v2023.

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/base/quantities.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/csv_reader.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr std::int64_t kThousand = ResourceTypes::kFractionScale;

class Table {
 public:
  explicit Table(InputFile& file)
      : file_{file},
        csv_{file, [](const CsvReader::Cells& names) { return std::ranges::count(names, "cpu-milli") > 0; },
             "column names, with cpu_milli among them"} {}

  bool next() { return csv_.next(); }
  [[nodiscard]] bool has(std::string_view column) const { return csv_.find_column(column_name(column)).has_value(); }

  [[nodiscard]] std::string text(std::string_view column) const {
    const auto place = csv_.find_column(column_name(column));
    std::string cell = place ? csv_.cell(*place) : "";
    if (std::ranges::any_of(cell, [](unsigned char letter) { return letter < ' '; }))
      fail(fmt::format("'{}' has a control character", column));
    return cell;
  }
  [[nodiscard]] std::string name(std::string_view column) const {
    std::string cell = text(column);
    if (cell.empty()) fail(fmt::format("'{}' is {}", column, has(column) ? "empty" : "not a column"));
    return cell;
  }
  [[nodiscard]] std::int64_t whole(std::string_view column, std::int64_t most) const {
    const auto value = parse_whole(name(column));
    if (!value || *value < 0 || *value > most) {
      fail(fmt::format("'{}' must be a whole number from 0 to {}, not {}", column, most, quote(text(column))));
    }
    return *value;
  }
  [[nodiscard]] std::optional<Millis> time(std::string_view column) const {
    if (text(column).empty()) return std::nullopt;
    return 1000 * whole(column, kLatestTime / 1000);
  }
  [[noreturn]] void fail(std::string cause) const { throw InputError{{file_.path(), csv_.line()}, std::move(cause)}; }

 private:
  InputFile& file_;
  CsvReader csv_;
};

class AlibabaImporter final : public Importer {
 public:
  explicit AlibabaImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    Table table{file};
    findings_.types.declare(ResourceTypes::kGpuName);
    const bool has_pods = !table.has("sn") && !table.has("gpu");
    if (has_pods && !table.has("creation_time") && !findings_.options.duration) {
      file.fail("this pod list has no times, so nothing says when its pods arrive or how long they run",
                "Give --duration to submit them all at once, each for that long.");
    }
    while (table.next()) findings_.bad_records.attempt("row", [&] { has_pods ? add_pod(table) : add_node(table); });
  }

 private:
  static Resources size_in(const Table& row, std::int64_t gpu_thousandths) {
    return Resources::of(row.whole("memory_mib", kMostMemoryMib), row.whole("cpu_milli", kMostCores * kThousand),
                         gpu_thousandths);
  }

  void add_node(const Table& row) {
    const std::int64_t gpus = row.whole("gpu", kMostCores);
    NodeSpec node{.name = row.name("sn"), .size = size_in(row, gpus * kThousand), .gpu_model = row.text("model")};
    if (node.size.vcores() % kThousand != 0) findings_.notes.assumed("node", "with a fraction of a core: rounded down");
    node.size[kVcores] -= node.size.vcores() % kThousand;
    findings_.nodes.push_back(std::move(node));
    findings_.notes.read("node", "");
    findings_.notes.read("GPU", "", gpus);
  }

  void add_pod(const Table& row) {
    AppSpec app;
    app.submission.name = row.name("name");
    StageSpec& stage = app.stages.emplace_back();
    const std::int64_t gpus = row.whole("num_gpu", kMostCores);
    stage.request.size = size_in(row, gpus == 1 ? row.whole("gpu_milli", kThousand) : gpus * kThousand);
    for (const std::string& model : split_list(row.text("gpu_spec"), "|")) {
      if (std::ranges::count(stage.request.gpu_models, model) == 0) stage.request.gpu_models.push_back(model);
    }
    const bool has_times = row.has("creation_time");
    if (has_times) {
      read_times(row, app);
    } else {
      stage.duration = findings_.options.duration.value_or(0);
      findings_.notes.assumed("pod", "without times: submitted at 0, for --duration");
    }
    findings_.notes.read("pod", "");
    if (findings_.options.policy.empty())
      findings_.notes.assumed("the hdrf policy, which has fractions of cores and GPUs (--policy)");
    findings_.policy = "hdrf";
    findings_.add_app(app, {.whole_seconds = has_times});
  }

  void read_times(const Table& row, AppSpec& app) {
    app.submit = 1000 * row.whole("creation_time", kLatestTime / 1000);
    const Millis deleted = 1000 * row.whole("deletion_time", kLatestTime / 1000);
    const auto scheduled = row.time("scheduled_time");
    const Millis start = scheduled.value_or(app.submit);
    if (start < app.submit || deleted < start) row.fail("a pod is created, scheduled and deleted in that order");
    app.stages.front().duration = deleted - start;
    if (scheduled) app.recorded = {scheduled, deleted};
    if (!scheduled) findings_.notes.assumed("pod", "never scheduled: it would have run for as long as it existed");
  }

  Findings& findings_;
};

}  // namespace

Format alibaba_format() {
  return {
      "alibaba", "the node and pod lists of Alibaba's 2023 GPU trace",
      [](std::string_view head) { return column_name(head.substr(0, 4096)).find("cpu-milli") != std::string::npos; },
      make_importer<AlibabaImporter>};
}

}  // namespace fairway
