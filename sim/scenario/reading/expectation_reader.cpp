#include "sim/scenario/reading/expectation_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/io/text/quantities.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {
namespace {

using Measure = Expectation::Measure;
using Statistic = Expectation::Statistic;
using Subject = Expectation::Subject;

struct MeasureKey {
  std::string_view key;
  Measure measure;
  Statistic statistic = Statistic::kMax;
};

constexpr MeasureKey kMeasures[] = {
    {"wait", Measure::kWait},
    {"wait-max", Measure::kWait},
    {"wait-mean", Measure::kWait, Statistic::kMean},
    {"wait-p50", Measure::kWait, Statistic::kP50},
    {"wait-p95", Measure::kWait, Statistic::kP95},
    {"admission", Measure::kAdmission},
    {"admission-max", Measure::kAdmission},
    {"admission-mean", Measure::kAdmission, Statistic::kMean},
    {"admission-p50", Measure::kAdmission, Statistic::kP50},
    {"admission-p95", Measure::kAdmission, Statistic::kP95},
    {"pending", Measure::kPending},
    {"pending-max", Measure::kPending},
    {"pending-mean", Measure::kPending, Statistic::kMean},
    {"pending-p50", Measure::kPending, Statistic::kP50},
    {"pending-p95", Measure::kPending, Statistic::kP95},
    {"end", Measure::kEnd},
    {"share", Measure::kShare},
    {"utilisation", Measure::kUtilisation},
    {"utilization", Measure::kUtilisation},
    {"usage", Measure::kUsage},
    {"preemptions", Measure::kPreemptions},
    {"outcome", Measure::kOutcome},
};
constexpr std::pair<std::string_view, Subject> kSubjects[] = {
    {"cluster", Subject::kCluster}, {"queue", Subject::kQueue}, {"user", Subject::kUser}, {"app", Subject::kApp}};
constexpr std::string_view kBoundKeys[] = {"min", "max", "equals"};
constexpr std::string_view kOutcomes[] = {"finished", "rejected", "failed", "killed", "running", "waiting"};

bool is_bound(const YamlField& field) { return std::ranges::count(kBoundKeys, field.key) > 0; }

std::vector<std::string_view> entry_keys() {
  std::vector<std::string_view> keys{"at"};
  for (const auto& subject : kSubjects) keys.push_back(subject.first);
  for (const MeasureKey& measure : kMeasures) keys.push_back(measure.key);
  return keys;
}

class ExpectationReader {
 public:
  explicit ExpectationReader(const ResourceTypes& types) : types_{types} {}

  void read_entry(const YamlNode& map) {
    map.check_keys("an expectation", keys_);
    const Expectation common = read_subject(map);
    const std::size_t count_before = expectations_.size();
    for (const YamlField& field : map.fields) {
      const auto* known = std::ranges::find(kMeasures, field.key, &MeasureKey::key);
      if (known == std::end(kMeasures)) continue;
      Expectation expectation = common;
      expectation.measure = known->measure;
      expectation.statistic = known->statistic;
      expectation.key = field.key;
      expectation.origin = field.origin();
      read_measure(field, expectation);
    }
    if (expectations_.size() == count_before) {
      map.fail("this expectation measures nothing", "Add a measure, as in 'wait-p95: {max: 2m}'.");
    }
  }

  std::vector<Expectation> take() { return std::move(expectations_); }

 private:
  static Expectation read_subject(const YamlNode& map) {
    Expectation expectation;
    for (const YamlField& field : map.fields) {
      const auto* known = std::ranges::find_if(kSubjects, [&](const auto& entry) { return entry.first == field.key; });
      if (known == std::end(kSubjects)) continue;
      if (known->second == Subject::kCluster) {
        if (!field.value->fields.empty()) field.fail("measures go beside 'cluster', not under it");
        continue;
      }
      if (expectation.subject != Subject::kCluster) {
        field.fail("an expectation has one subject", "Keep one of queue, user and app.");
      }
      expectation.subject = known->second;
      expectation.name = field.name();
    }
    if (const auto* at = map.find("at")) expectation.at = at->finite_time();
    return expectation;
  }

  void read_measure(const YamlField& field, const Expectation& expectation) {
    const Measure measure = expectation.measure;
    if (expectation.at && measure != Measure::kShare && measure != Measure::kUtilisation &&
        measure != Measure::kUsage) {
      field.fail(fmt::format("'{}' covers the whole run, so 'at' does not apply", field.key),
                 "Move it to an expectation without 'at'.");
    }
    const bool has_parts = !field.value->fields.empty() && std::ranges::none_of(field.value->fields, is_bound);
    if (measure == Measure::kOutcome) {
      read_outcome(field, has_parts, expectation);
    } else if (measure == Measure::kUsage || (measure == Measure::kUtilisation && has_parts)) {
      if (!has_parts) field.fail_expecting("a map by resource, as in {memory: {max: 64Gi}}");
      for (const YamlField& part : field.fields()) {
        Expectation of_resource = expectation;
        of_resource.resource = resource_named(part);
        add_part(part, of_resource);
      }
    } else {
      add_bounded(field, expectation);
    }
  }

  void read_outcome(const YamlField& field, bool has_parts, Expectation expectation) {
    if (!has_parts) {
      const YamlField* equals = field.value->fields.size() == 1 ? field.value->find("equals") : nullptr;
      expectation.outcome = (equals == nullptr ? field : *equals).one_of(kOutcomes);
      expectations_.push_back(std::move(expectation));
      return;
    }
    field.value->check_keys("'outcome'", kOutcomes);
    expectation.measure = Measure::kAppCount;
    for (const YamlField& part : field.fields()) {
      expectation.outcome = part.key;
      add_part(part, expectation);
    }
  }

  [[nodiscard]] std::size_t resource_named(const YamlField& part) const {
    if (const auto type = types_.find(resource_type_name(part.key))) return *type;
    std::vector<std::string> known{"memory", "vcores"};
    for (std::size_t type = kGpus; type < types_.size(); ++type) {
      if (types_.is_declared(type)) known.push_back(type == kGpus ? "gpus" : types_.name(type));
    }
    part.fail(fmt::format("the scenario has no resource {}", quote(part.key)), suggest(part.key, known));
  }

  void add_part(const YamlField& part, Expectation expectation) {
    expectation.key.append(".").append(part.key);
    add_bounded(part, std::move(expectation));
  }

  void add_bounded(const YamlField& field, Expectation expectation) {
    if (field.value->is_map()) {
      field.value->check_keys(quote(expectation.key), kBoundKeys);
      if (field.fields().empty()) field.fail(quote(expectation.key) + " needs min, max or equals");
      for (const YamlField& bound : field.fields()) {
        if (bound.key == "equals" && field.fields().size() > 1) bound.fail("'equals' goes without min and max");
        if (bound.key != "max") expectation.min = value_of(bound, expectation);
        if (bound.key != "min") expectation.max = value_of(bound, expectation);
      }
      if (expectation.max && expectation.min > expectation.max) field.fail("min is above max, so nothing can pass");
    } else {
      expectation.min = expectation.max = value_of(field, expectation);
    }
    expectations_.push_back(std::move(expectation));
  }

  [[nodiscard]] double value_of(const YamlField& bound, const Expectation& expectation) const {
    switch (expectation.measure) {
      case Measure::kShare:
      case Measure::kUtilisation: {
        const auto fraction = parse_fraction(bound.value->text);
        if (!fraction || *fraction > 1) bound.fail_expecting("from 0 to 1", "Write a percentage with its sign: 80%.");
        return *fraction;
      }
      case Measure::kUsage: {
        const std::size_t type = expectation.resource.value_or(kMemory);
        if (type == kMemory) return static_cast<double>(bound.memory_mib());
        const auto thousandths = parse_scaled(bound.value->text, ResourceTypes::kFractionScale);
        if (!thousandths) bound.fail_expecting("an amount with at most three decimals");
        return static_cast<double>(*thousandths) * static_cast<double>(types_.scale(type)) /
               ResourceTypes::kFractionScale;
      }
      case Measure::kPreemptions:
      case Measure::kAppCount:
        return static_cast<double>(bound.whole(0, 1'000'000'000'000));
      default:
        return static_cast<double>(bound.time());
    }
  }

  const ResourceTypes& types_;
  std::vector<std::string_view> keys_ = entry_keys();
  std::vector<Expectation> expectations_;
};

}  // namespace

std::vector<Expectation> read_expectations(const YamlField& list, const ResourceTypes& types) {
  ExpectationReader reader{types};
  for (const YamlNode* entry : list.items()) reader.read_entry(*entry);
  return reader.take();
}

}  // namespace fairway
