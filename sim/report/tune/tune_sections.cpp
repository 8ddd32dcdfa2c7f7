#include "sim/report/tune/tune_sections.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "scheduler/config/settings/keys.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/shell_word.h"
#include "sim/io/text/text.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

std::string set_flags(const Assignments& settings) {
  std::string text;
  for (const auto& [key, value] : settings)
    text += fmt::format("{}--set {}={}", text.empty() ? "" : " ", shell_word(short_key(key)), shell_word(value));
  return text;
}

std::string sizing_headline(const Sizing& sizing) {
  const std::string runs = count_of(static_cast<std::int64_t>(sizing.tuning.runs), "run");
  if (!sizing.tuning.passed) {
    return fmt::format("No number of {} nodes met every target in {}, with up to {} nodes. The closest is {}:",
                       sizing.group, runs, sizing.most_tried, sizing.nodes);
  }
  return fmt::format(
      "The fewest {} nodes that meet every target: {}, against {} today. {}", sizing.group, sizing.nodes, sizing.today,
      sizing.is_proven ? "Every smaller number was run, and misses." : "Not every smaller number was tried in full.");
}

Section tuned_settings(const TuneReport& report) {
  Section section{
      "Settings", "", {{{"setting", Table::kNames}, {"today"}, {report.tuning.passed ? "tuned" : "closest"}}}};
  for (const auto& [key, value] : report.settings())
    section.table.add_row({short_key(key), value_today(report.scenario, key).value_or("unset"), value});
  return section;
}

Section tuned_targets(const TuneReport& report) {
  const Tuning& tuning = report.tuning;
  const UnseenCheck& check = tuning.check;
  Section section{"Targets",
                  "",
                  {{{"target", Table::kNames},
                    {"wanted", Table::kWords},
                    {"today"},
                    {"", Table::kWords},
                    {tuning.passed ? "tuned" : "closest"},
                    {"", Table::kWords},
                    {check.workloads > 0 ? "unseen" : ""}}}};
  const auto mark = [](const Verdict& verdict) {
    return verdict.passed() ? Table::Cell{"ok", Table::kGood} : Table::Cell{"MISS", Table::kBad};
  };
  for (std::size_t target = 0; target < tuning.before.size(); ++target) {
    const VerdictText before{tuning.before[target], report.scenario.types};
    const VerdictText after{tuning.after[target], report.scenario.types};
    section.table.add_row(
        {before.title, before.wanted, before.got, mark(tuning.before[target]), after.got, mark(tuning.after[target]),
         check.workloads > 0 ? fmt::format("{} of {}", check.passes_by_target[target], check.workloads) : ""});
  }
  return section;
}

Section unseen_workloads(const TuneReport& report) {
  const UnseenCheck& check = report.tuning.check;
  if (check.workloads == 0) return {};
  Section section{"Unseen workloads"};
  section.notes.push_back(fmt::format("Of {} that the search never saw, with {}, it passes {}, and today's {}.",
                                      count_of(static_cast<std::int64_t>(check.workloads), "workload"),
                                      describe_noise(report.options.noise, report.options.jitter), check.passes_after,
                                      check.passes_before));
  if (check.harmful > 0)
    section.notes.push_back(fmt::format("On {} of them a queue pays more than is allowed.", check.harmful));
  return section;
}

Section who_pays(const TuneReport& report) {
  constexpr std::size_t kMostShown = 10;
  const std::vector<QueueHarm>& payers = report.tuning.payers;
  if (report.settings().empty()) return {};
  if (payers.empty()) return {"Who pays", "No queue pays for it."};
  Section section{"Who pays", "Who pays:", {{{"", Table::kNames}, {"", Table::kWords}, {"", Table::kWords}}}};
  for (const QueueHarm& payer : std::span{payers}.first(std::min(payers.size(), kMostShown))) {
    section.table.add_row({payer.queue, payer.harm.text,
                           payer.harm.is_allowed ? Table::Cell{} : Table::Cell{"more than is allowed", Table::kBad}});
  }
  if (payers.size() > kMostShown)
    section.notes.push_back(fmt::format("and {} more, which --json lists", payers.size() - kMostShown));
  return section;
}

Section conflict_section(const TuneReport& report, const std::vector<std::size_t>& conflict) {
  Section section{"Conflict", conflict.size() == 1
                                  ? "This target conflicts with the cluster, the locks or the bounds. No run met it:"
                                  : "These targets conflict. Without any one of them the others can be met:"};
  for (const std::size_t target : conflict) {
    if (target >= report.tuning.best.size()) {
      section.notes.push_back(target_title(report, target) + " stays small (--allow lets it pay more)");
      continue;
    }
    const VerdictText text{report.tuning.best[target], report.scenario.types};
    section.notes.push_back(fmt::format("{} {} (line {}{})", text.title, text.wanted,
                                        report.scenario.expectations[target].origin.line,
                                        conflict.size() == 1 ? "; at best " + text.got : ""));
  }
  return section;
}

Table::Cell traded_cell(const TuneReport& report, const Compromise& config, std::size_t side) {
  const std::size_t target = report.tuning.traded.at(side);
  const Table::Tone tone = config.is_met.at(side) ? Table::kGood : Table::kBad;
  if (target < report.tuning.before.size())
    return {report.scenario.expectations[target].measure.describe(config.figures.at(side)), tone};
  const auto payer = std::ranges::find(
      config.payers, report.tuning.protected_queues[target - report.tuning.before.size()], &QueueHarm::queue);
  return {payer == config.payers.end() ? "none" : payer->harm.text, tone};
}

Section trade_section(const TuneReport& report) {
  constexpr double kBarLength = 12;
  const Tuning& tuning = report.tuning;
  if (tuning.trade.size() < 2) return {};
  Section section{"The trade", "The trade, from meeting one to meeting the other:", {{{"", Table::kNames}}}};
  for (const std::size_t target : tuning.traded)
    section.table.columns.insert(section.table.columns.end(), {{target_title(report, target)}, {"", Table::kWords}});
  for (const Compromise& config : tuning.trade) {
    Table::Row row{std::string(1, static_cast<char>('A' + section.table.rows.size()))};
    for (std::size_t side = 0; side < 2; ++side) {
      double most = 1e-9;
      for (const Compromise& each : tuning.trade)
        most = std::max(most, each.figures.at(side) < kEndless ? each.figures.at(side) : 0);
      const double part = std::min(1.0, config.figures.at(side) / most);
      row.insert(row.end(), {traded_cell(report, config, side),
                             std::string(static_cast<std::size_t>(std::lround(kBarLength * part)), '#')});
    }
    section.notes.push_back(row.front().text + ": " +
                            (config.changes.empty() ? "today's config" : set_flags(config.changes)));
    section.table.add_row(std::move(row));
  }
  return section;
}

}  // namespace

Assignments TuneReport::settings() const {
  Assignments settings = tuning.changes;
  std::erase_if(settings, [](const auto& entry) { return ScenarioChange::has_field(entry.first); });
  return settings;
}

std::optional<std::string> value_today(const Scenario& scenario, const std::string& key) {
  const Property* property = scenario.properties.find(key);
  return property == nullptr ? std::nullopt : std::optional{std::string{strip_blanks(property->value)}};
}

std::string target_title(const TuneReport& report, std::size_t target) {
  const Tuning& tuning = report.tuning;
  if (target >= tuning.before.size()) return "the cost to " + tuning.protected_queues[target - tuning.before.size()];
  return VerdictText{tuning.before[target], report.scenario.types}.title;
}

std::string tuning_headline(const TuneReport& report) {
  if (report.sizing != nullptr) return sizing_headline(*report.sizing);
  const Tuning& tuning = report.tuning;
  const std::string runs = count_of(static_cast<std::int64_t>(tuning.runs), "run");
  if (!tuning.meets_targets) {
    const bool only_harms = std::ranges::all_of(tuning.after, &Verdict::passed);
    return fmt::format(
        "No config met every target{} in {}. The closest:", only_harms ? " without harming another queue" : "", runs);
  }
  if (!tuning.passed) {
    return fmt::format("No config held on {} of unseen workloads in {}. The closest meets every target on this one:",
                       describe_percent(report.options.hold), runs);
  }
  if (tuning.changes.empty()) return "Today's config meets every target.";
  return fmt::format("Changing {} meets every target. A config first passed after {} of {}.",
                     count_of(std::ssize(tuning.changes), "setting"), tuning.runs_to_pass, runs);
}

std::vector<Section> tuning_sections(const TuneReport& report) {
  std::vector<Section> sections{tuned_settings(report), tuned_targets(report), unseen_workloads(report),
                                who_pays(report)};
  for (const std::vector<std::size_t>& conflict : report.tuning.conflicts)
    sections.push_back(conflict_section(report, conflict));
  sections.push_back(trade_section(report));
  if (const Sizing* sizing = report.sizing; sizing != nullptr && sizing->tuned_nodes > 0) {
    sections.push_back({"Settings that save nodes",
                        fmt::format("With other settings, {} would do. --tune makes them the answer:",
                                    count_of(sizing->tuned_nodes, "node")),
                        {},
                        {set_flags(sizing->tuned_settings)}});
  }
  if (!report.scenario.replay_check.empty())
    sections.push_back({"How near the scenario is to the record", report.scenario.replay_check});
  if (report.tuning.passed && !report.settings().empty()) {
    sections.push_back({"Next step",
                        "To write it in the form in which you apply it:",
                        {},
                        {fmt::format("fairway export {} {} --as xml", shell_word(report.scenario.file),
                                     set_flags(report.settings()))}});
  }
  return sections;
}

}  // namespace fairway
