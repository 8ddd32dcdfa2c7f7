#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "sim/analysis/diff/significance.h"
#include "sim/report/diff/diff_outline.h"
#include "sim/report/diff/diff_report.h"
#include "sim/report/html/html_page.h"
#include "sim/report/html/html_run.h"
#include "sim/report/run/run_json.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

constexpr DiffOutline::Limits kPageLimits{.settings = 500, .queues = 300, .apps = 800};
constexpr std::size_t kTableBytes = 200'000;

Json value_or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json{}; }
Json unless_empty(const std::string& text) { return text.empty() ? Json{} : Json(text); }

Json change_json(const Change& change) {
  Json json;
  for (const auto& [side, value] : {std::pair{"before", change.before}, std::pair{"after", change.after}}) {
    if (std::isnan(value)) continue;
    json[side] = value >= kEndless            ? Json{}
                 : value == std::round(value) ? Json(std::llround(value))
                                              : Json(std::round(value * 1e6) / 1e6);
  }
  json["effect"] = name_of(change.effect);
  json["rises"] = change.rises;
  json["falls"] = change.falls;
  return json;
}

Json subject_json(const SubjectChange& subject) {
  Json json;
  if (subject.kind != SubjectKind::kCluster) json[std::string{name_of(subject.kind)}] = subject.name;
  if (subject.kind == SubjectKind::kApp) {
    json["queue"] = unless_empty(subject.queue);
    json["outcome"] = {{"before", unless_empty(subject.outcome_before)},
                       {"after", unless_empty(subject.outcome_after)}};
  }
  json["effect"] = name_of(subject.effect());
  for (const Change& change : subject.changes) json["measures"][change.measure.key()] = change_json(change);
  return json;
}

Json head_json(const Comparison& comparison) {
  Json json{{"format_version", kJsonFormatVersion},
            {"before", comparison.labels[kBefore]},
            {"after", comparison.labels[kAfter]},
            {"passed", comparison.passed()},
            {"changed", std::ranges::any_of(comparison.subjects,
                                            [](const SubjectChange& each) { return each.effect() > Effect::kNoise; })},
            {"runs", comparison.runs}};
  if (comparison.runs > 1) {
    json.update({{"seed", comparison.seed},
                 {"jitter_ms", comparison.jitter},
                 {"noise", name_of(comparison.noise)},
                 {"false_alarm_level", kFalseAlarmLevel}});
  }
  json["settings"] = comparison.settings ? Json::array() : Json{};
  for (const auto& [key, before, after] : comparison.settings.value_or(std::vector<SettingChange>{})) {
    json["settings"].push_back({{"key", key}, {"before", value_or_null(before)}, {"after", value_or_null(after)}});
  }
  for (const DifferenceInfo& each : comparison.release_differences)
    json["release_differences"].push_back({{"name", each.name}, {"meaning", each.meaning}});
  if (!comparison.remarks.empty()) json["remarks"] = comparison.remarks;
  json["gates"] = Json::array();
  for (const GateResult& gate : comparison.gates) {
    Json broken = Json::array();
    for (const Gate::Watched& watched : gate.broken) broken.push_back(comparison.subjects[watched.subject].name);
    json["gates"].push_back({{"rule", gate.rule}, {"passed", gate.broken.empty()}, {"broken_by", broken}});
  }
  json["cluster"] = subject_json(comparison.subjects.front());
  return json;
}

Json part_json(DiffOutline::Part part) {
  std::ostringstream html;
  write_html(html, part.table, part.title);
  while (html.view().size() > kTableBytes) {
    part.table.rows.resize(part.table.rows.size() / 2);
    part.omitted = "and more, which --json lists";
    html.str("");
    write_html(html, part.table, part.title);
  }
  return {{"title", part.title},
          {"note", part.note},
          {"html", part.table.empty() ? "" : html.str()},
          {"omitted", part.omitted}};
}

}  // namespace

void write_diff_json(std::ostream& out, const Comparison& comparison) {
  const Json head = head_json(comparison);
  out << '{';
  for (const auto& member : head.items()) out << "\n  \"" << member.key() << "\": " << json_text(member.value()) << ',';
  for (const SubjectKind kind : {SubjectKind::kQueue, SubjectKind::kUser, SubjectKind::kApp}) {
    out << "\n  \"" << name_of(kind) << "s\": [";
    const char* separator = "\n    ";
    for (const SubjectChange& subject : comparison.subjects) {
      if (subject.kind == kind) out << std::exchange(separator, ",\n    ") << json_text(subject_json(subject));
    }
    out << (kind != SubjectKind::kApp ? "\n  ]," : "\n  ]\n}\n");
  }
}

void write_diff_html(std::ostream& out, const Comparison& comparison, const std::array<std::string, 2>& runs) {
  const DiffOutline outline{comparison, kPageLimits};
  Json diff{
      {"labels", Json::array({shortened(comparison.labels[kBefore], 500), shortened(comparison.labels[kAfter], 500)})},
      {"summary", outline.summary},
      {"method", outline.method},
      {"remarks", comparison.remarks},
      {"isJittered", comparison.runs > 1}};
  for (const DiffOutline::Part& part : outline.parts) diff["tables"].push_back(part_json(part));
  for (const std::string& run : runs) diff["runs"].push_back(run.empty() ? Json{} : Json::parse(run));
  write_html_page(out, "Fairway: what the change does", json_text(diff), run_page_scripts("diff.js"));
}

std::string settings_json(const RunSettings& settings) { return json_text(Json(settings)); }

}  // namespace fairway
