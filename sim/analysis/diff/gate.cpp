#include "sim/analysis/diff/gate.h"

#include <algorithm>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/quantities.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr const char* kExample = "Write it as 'root.etl wait-p95 +10%', with the quotes.";

}  // namespace

Gate::Gate(std::string text, std::string flag) : text_{std::move(text)}, flag_{std::move(flag)} {
  std::vector<std::string> words = split_list(text_, " \t");
  std::vector<std::string> limits;
  for (; !words.empty() && words.back().find_first_of("+-") == 0; words.pop_back()) limits.push_back(words.back());
  if (limits.empty()) refuse("it does not end in a limit with a sign, such as +10% or +2m", kExample);
  of_ = TypedMeasure::read(std::move(words), text_, flag_);
  for (const std::string& limit : limits) read_limit(limit);
}

void Gate::add_measure_to(MeasureLists& measures) const {
  measures.add(of_.kind.value_or(SubjectKind::kQueue), of_.measure);
  if (!of_.kind && of_.name != "*") measures.add(SubjectKind::kApp, of_.measure);
}

void Gate::read_limit(const std::string& word) {
  const int direction = word.front() == '+' ? 1 : -1;
  if (direction == -direction_)
    refuse("its limits have different signs", "Give " + flag_ + " once for each direction.");
  direction_ = direction;
  const bool is_relative = word.ends_with('%');
  const std::optional<double> amount = is_relative ? parse_fraction(word.substr(1)) : of_.measure.parse(word.substr(1));
  if (!amount || *amount >= kEndless) refuse(quote(word) + " is not a limit on " + of_.measure.key(), kExample);
  limits_.push_back({*amount, is_relative});
}

std::vector<std::size_t> Gate::named(SubjectKind kind, const std::vector<SubjectChange>& subjects) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const SubjectChange& subject = subjects[index];
    const bool is_named = kind == SubjectKind::kQueue ? names_queue(of_.name, subject.name) : of_.name == subject.name;
    if (subject.kind == kind && (is_named || of_.name == "*")) found.push_back(index);
  }
  if (found.size() > 1 && of_.name != "*") {
    refuse("it may mean " + subjects[found[0]].name + " or " + subjects[found[1]].name, "Give the full path.");
  }
  return found;
}

std::vector<Gate::Watched> Gate::watched(const std::vector<SubjectChange>& subjects) const {
  SubjectKind kind = of_.kind.value_or(SubjectKind::kQueue);
  if (!of_.kind && named(kind, subjects).empty()) kind = SubjectKind::kApp;
  const std::vector<std::size_t> found = named(kind, subjects);
  if (found.empty()) {
    std::vector<std::string> known;
    known.reserve(subjects.size());
    for (const SubjectChange& subject : subjects) known.push_back(subject.name);
    refuse("there is no " + std::string{of_.kind ? name_of(*of_.kind) : "queue or app"} + " " + quote(of_.name),
           suggest(of_.name, known));
  }
  const std::vector<Change>& changes = subjects[found.front()].changes;
  const auto measure = static_cast<std::size_t>(
      std::ranges::find(changes, of_.measure.as_taken_of(kind), &Change::measure) - changes.begin());
  std::vector<Watched> watched;
  for (const std::size_t subject : found) {
    const Change& change = subjects[subject].changes.at(measure);
    if (!std::isnan(change.before) || !std::isnan(change.after)) watched.push_back({subject, measure});
  }
  if (watched.empty())
    refuse("the runs have no such figure to compare", "A run that an earlier Fairway saved holds fewer measures.");
  return watched;
}

bool Gate::is_passed_by(const Change& change) const {
  if (std::isnan(change.before)) return false;
  if (std::isnan(change.after)) return of_.name != "*";
  const double move = direction_ * (change.after - change.before);
  // The margin keeps a move of exactly the limit from passing it by rounding.
  return std::ranges::all_of(limits_, [&](const Limit& limit) {
    return move > limit.amount * (limit.is_relative ? change.before : 1) * (1 + 1e-12);
  });
}

void Gate::refuse(const std::string& cause, std::string fix) const {
  throw InputError{{flag_}, quote(text_) + ": " + cause, std::move(fix)};
}

}  // namespace fairway
