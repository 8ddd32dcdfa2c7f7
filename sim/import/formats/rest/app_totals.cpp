#include "sim/import/formats/rest/app_totals.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include "scheduler/config/properties/java_text.h"
#include "sim/import/assemble/config_choice.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr double kGib = 1024;
constexpr double kUsualMasterMib = 2 * kGib;
constexpr std::int64_t kMostSeconds = std::int64_t{1} << 60;

/// In MiB, vcores and GPUs, times milliseconds.
struct Use {
  double memory = 0;
  double vcores = 0;
  double gpus = 0;
};

std::optional<std::int64_t> either(const YamlNode& record, std::string_view in_reply, std::string_view in_log) {
  const auto value = whole_at(record, record.find(in_reply) != nullptr ? in_reply : in_log);
  return value == 0 ? std::nullopt : value;
}

std::int64_t leading_number(std::string_view text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

double gpu_seconds(const YamlNode& record) {
  for (const YamlField& entries : child_at(record, "resourceSecondsMap").fields) {
    for (const YamlNode* entry : entries.items()) {
      if (text_at(*entry, "key") == ResourceTypes::kGpuName)
        return static_cast<double>(whole_at(*entry, "value").value_or(0));
    }
  }
  for (const std::string& part : split_list(text_at(record, "resourceSeconds"))) {
    if (part.ends_with("yarn.io/gpu-seconds"))
      return static_cast<double>(std::max<std::int64_t>(0, leading_number(part)));
  }
  return 0;
}

/// Without the work that preemption threw away, which another schedule need not repeat.
double useful(const YamlNode& record, std::string_view key, std::string_view preempted_key) {
  const std::int64_t all = whole_at(record, key, kMostSeconds).value_or(0);
  const std::int64_t lost = whole_at(record, preempted_key, kMostSeconds).value_or(0);
  return 1000 * static_cast<double>(lost < all ? all - lost : all);
}

Use use_of(const YamlNode& record, double time, ImportNotes& notes) {
  if (whole_at(record, "memorySeconds", kMostSeconds) > 0) {
    notes.assumed("app", "with only memory- and vcore-seconds: a master and equal containers that add up to them");
    return {useful(record, "memorySeconds", "preemptedMemorySeconds"),
            useful(record, "vcoreSeconds", "preemptedVcoreSeconds"), 1000 * gpu_seconds(record)};
  }
  if (const auto memory = whole_at(record, "allocatedMB"); memory > 0) {
    notes.assumed("app", "without memory-seconds: what it holds now, it held throughout");
    return {static_cast<double>(memory.value_or(0)) * time,
            static_cast<double>(whole_at(record, "allocatedVCores").value_or(1)) * time};
  }
  notes.assumed("app", "with no record of its use: a 2 GiB master and one 1 GiB container throughout");
  return {(kUsualMasterMib + kGib) * time, 2 * time};
}

/// A Tez session that timed out says when its last query ended.
Millis idle_tail(const YamlNode& record, Millis start, Millis end) {
  constexpr std::string_view kKey = "lastDAGCompletionTime=";
  const std::string_view diagnostics = text_at(record, "diagnostics");
  const std::size_t at = diagnostics.find(kKey);
  const Millis last = at == std::string_view::npos ? 0 : leading_number(diagnostics.substr(at + kKey.size()));
  return last > start && last < end ? end - last : 0;
}

std::int64_t in_whole_gib(double memory_mib, std::int64_t most) {
  return std::llround(std::min(std::max(std::round(memory_mib / kGib), 1.0) * kGib, static_cast<double>(most)));
}

/// Equal containers that use `rest` within `time`.
StageSpec stage_using(const Use& rest, double time, const Resources& largest) {
  constexpr double kScale = ResourceTypes::kFractionScale;
  const double containers = std::max(rest.gpus > 0 ? rest.gpus : rest.vcores, time / 1000);
  const std::int64_t memory = in_whole_gib(rest.memory / containers, largest.memory_mib());
  const double container_time = rest.memory / static_cast<double>(memory);
  const double vcores = std::clamp(rest.vcores / container_time, 1.0, static_cast<double>(largest.vcores()) / kScale);
  StageSpec stage;
  stage.request.size = size_of(memory, std::llround(vcores), rest.gpus > 0 ? 1 : 0);
  // A hair's breadth over a whole number of containers is rounding, not one more.
  const double count = std::clamp(std::ceil(container_time / time - 0.02), 1.0, double{kMostTasksPerStage});
  stage.count = static_cast<int>(count);
  stage.duration = std::max<Millis>(1, std::llround(std::min(container_time / count, 2 * time)));
  return stage;
}

/// Containers come in whole GiB, so the master's size is the one that leaves such a size for the others.
double likely_master_mib(const Use& use, double time) {
  constexpr double kClearlyBetter = 0.03;
  const auto misfit = [&](double master) {
    const double each = (use.memory - master * time) / std::max(use.vcores - time, 1.0) / kGib;
    return std::abs(each - std::max(1.0, std::round(each)));
  };
  const bool is_small = misfit(kGib) < 0.1 && misfit(kGib) + kClearlyBetter < misfit(kUsualMasterMib);
  return std::min(is_small ? kGib : kUsualMasterMib, use.memory / time - kGib / 2);
}

void shape(AppSpec& app, const YamlNode& record, Millis start, Millis end, const Use& use, const Resources& largest) {
  const auto time = static_cast<double>(end - start);
  Use rest = use;
  if (text_at(record, "unmanagedApplication") != "true") {
    const bool is_alone = use.vcores < 1.01 * time && use.vcores > 0;
    const double memory = is_alone ? use.memory / time : likely_master_mib(use, time);
    Request& master = app.submission.master.emplace(master_of(in_whole_gib(memory, largest.memory_mib())));
    if (const std::string label = name_at(record, "amNodeLabelExpression"); !label.empty()) master.label = label;
    rest.memory -= static_cast<double>(master.size.memory_mib()) * time;
    rest.vcores -= time;
    if (is_alone || rest.memory <= 0) {
      app.master_duration = end - start;
      return;
    }
  }
  const Millis busy = end - start - idle_tail(record, start, end);
  StageSpec& stage = app.stages.emplace_back(stage_using(rest, static_cast<double>(busy), largest));
  if (app.submission.master) app.master_linger = std::max<Millis>(0, end - start - stage.duration) / 1000 * 1000;
  if (holds_executors(text_at(record, "applicationType"))) {
    stage.name = "executors";
    make_elastic(stage, stage.count);
  }
}

}  // namespace

bool holds_executors(std::string_view type) {
  const std::string lower = lower_case(type);
  return lower == "spark" || lower == "tez";
}

void shape_waiting_app(AppSpec& app, ImportNotes& notes) {
  if (!app.submission.master) app.submission.master = master_of(std::llround(kUsualMasterMib));
  app.master_duration = 60'000;
  notes.assumed("app",
                "still waiting for its master: a master alone, for a minute, since nothing says what it will run");
}

const Resources& AppTotals::largest_container() {
  if (largest_) return *largest_;
  Resources largest;
  for (const NodeSpec& node : findings_.nodes) largest = each_max(largest, node.size);
  for (const NodeChange& change : findings_.node_history)
    largest = each_max(largest, change.spec.value_or(NodeSpec{}).size);
  if (largest.is_zero()) largest = size_of(64 << 10, 16);
  const Properties settings = merged_settings(findings_);
  const auto limit = [&](std::string_view of_type, std::string_view key, std::int64_t most) {
    const Property* property = settings.find(fmt::format("yarn.resource-types.{}.maximum-allocation", of_type));
    if (property == nullptr) property = settings.find(key);
    return std::clamp<std::int64_t>(
        java::parse_long(property == nullptr ? "" : java::trim(property->value)).value_or(most), 1, most);
  };
  const Resources allowed = size_of(limit("memory-mb", "yarn.scheduler.maximum-allocation-mb", kMostMemoryMib),
                                    limit("vcores", "yarn.scheduler.maximum-allocation-vcores", kMostCores));
  return largest_.emplace(each_max(each_min(largest, allowed), size_of(1, 1)));
}

void AppTotals::add(const YamlNode& record) {
  AppSpec app;
  Submission& submission = app.submission;
  submission.name = record.require(record.find("appId") == nullptr ? "id" : "appId", "an app").name();
  const auto submit = either(record, "startedTime", "startTime");
  if (!submit && whole_at(record, "startedTime") == 0) {
    return findings_.notes.skipped("app", "that the caller may not view: fetch /apps as a YARN admin");
  }
  if (!submit) record.fail("app " + quote(submission.name) + " has no start time");
  const auto launch = whole_at(record, "launchTime");
  const auto finish = either(record, "finishedTime", "finishTime");
  const Millis start = std::max(*submit, launch.value_or(0));
  const Millis end = finish.value_or(*submit + whole_at(record, "elapsedTime").value_or(0));

  const auto memory_seconds = whole_at(record, "memorySeconds", kMostSeconds);
  const bool has_run = memory_seconds
                           ? *memory_seconds > 0
                           : record.find("amContainerLogs") != nullptr || text_at(record, "state") == "FINISHED" ||
                                 text_at(record, "state") == "RUNNING";
  const std::string_view state = text_at(record, "state");
  const bool is_waiting =
      !has_run && !finish && (state == "ACCEPTED" || state == "SUBMITTED" || state.starts_with("NEW"));
  if (!is_waiting && (!has_run || end <= start)) return findings_.notes.skipped("app", "that never held a container");

  submission.queue = name_at(record, "queue", submission.queue);
  submission.user = name_at(record, "user", submission.user);
  if (const auto priority = whole_at(record, "priority", INT32_MAX); priority > 0) submission.priority = priority;
  const std::string label = name_at(record, "appNodeLabelExpression", name_at(record, "applicationNodeLabel"));
  if (!label.empty() && !label.starts_with('<')) submission.label = label;
  app.submit = *submit;
  if (is_waiting) {
    for (const YamlNode* request : items_at(record, "resourceRequests")) {
      const auto memory = whole_at(child_at(*request, "capability"), "memory", kMostMemoryMib);
      if (memory > 0)
        submission.master =
            master_of(memory.value_or(0), whole_at(child_at(*request, "capability"), "vCores", kMostCores).value_or(1));
    }
    shape_waiting_app(app, findings_.notes);
    return findings_.add_app(app, {.detail = AppEvidence::Detail::kTotals, .has_unique_id = true});
  }
  app.recorded = {launch >= submit ? launch : std::nullopt, finish};
  if (!finish) findings_.notes.assumed("app", "still running: it ends where the record does");
  shape(app, record, start, end, use_of(record, static_cast<double>(end - start), findings_.notes),
        largest_container());
  findings_.notes.read("app", "from totals");
  findings_.add_app(app, {.detail = AppEvidence::Detail::kTotals, .has_unique_id = true});
}

}  // namespace fairway
