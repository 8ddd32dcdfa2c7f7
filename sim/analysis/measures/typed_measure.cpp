#include "sim/analysis/measures/typed_measure.h"

#include <algorithm>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/text.h"

namespace fairway {

TypedMeasure TypedMeasure::read(std::vector<std::string> words, const std::string& text, const std::string& flag) {
  if (words.size() < 2) {
    throw InputError{{flag},
                     quote(text) + ": it needs a queue, a user, an app or 'cluster', and then a measure",
                     "Start it as in 'root.etl wait-p95', and put it in quotes."};
  }
  const std::string key = lower_case(words.back());
  words.pop_back();
  const std::optional<Measure> measure = Measure::find(key);
  if (!measure) {
    std::string known;
    for (const Measure& each : all_measures({})) known += (known.empty() ? "The measures are " : ", ") + each.key();
    throw InputError{{flag}, quote(text) + ": there is no measure " + quote(key), known + "."};
  }
  TypedMeasure typed{.measure = *measure};
  for (const SubjectKind kind : kSubjectKinds) {
    if (words.front() == name_of(kind) && (kind == SubjectKind::kCluster) == (words.size() == 1)) typed.kind = kind;
  }
  if (typed.kind && words.size() > 1) words.erase(words.begin());
  for (const std::string& word : words) typed.name.append(typed.name.empty() ? "" : " ").append(word);
  return typed;
}

Expectation TypedMeasure::without_bounds(const Scenario& scenario, const std::string& flag) const {
  const std::vector<std::string> queues = ConfigView{scenario.properties}.queues();
  const bool is_queue = std::ranges::any_of(queues, [&](const std::string& path) { return names_queue(name, path); });
  const SubjectKind subject =
      kind.value_or(!is_queue && scenario.workload->find(name) ? SubjectKind::kApp : SubjectKind::kQueue);
  return {.subject = subject,
          .name = subject == SubjectKind::kCluster ? "" : name,
          .measure = measure,
          .key = measure.key(),
          .origin = {flag}};
}

}  // namespace fairway
