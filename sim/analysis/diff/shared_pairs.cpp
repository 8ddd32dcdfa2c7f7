#include "sim/analysis/diff/shared_pairs.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "scheduler/config/properties/property_table.h"
#include "sim/analysis/experiment/fingerprint.h"
#include "sim/analysis/experiment/parallel.h"

namespace fairway {
namespace {

bool differ_only_in_limits(const Scenario& before, Scenario after) {
  if (!differing_limits(before.properties, after.properties)) return false;
  after.properties = before.properties;
  return fingerprint(before) == fingerprint(after);
}

/// The values go as their bits, since JSON has no NaN.
std::string encode_figures(const std::vector<SubjectFigures>& figures) {
  nlohmann::json json = nlohmann::json::array();
  for (const SubjectFigures& subject : figures) {
    std::vector<std::uint64_t> bits;
    std::ranges::transform(subject.values, std::back_inserter(bits),
                           [](double value) { return std::bit_cast<std::uint64_t>(value); });
    json.push_back({subject.kind, subject.name, bits, subject.queue, subject.outcome});
  }
  return json.dump();
}

std::vector<SubjectFigures> decode_figures(std::string_view line) {
  std::vector<SubjectFigures> figures;
  for (const nlohmann::json& json : nlohmann::json::parse(line)) {
    SubjectFigures& subject = figures.emplace_back(SubjectFigures{json[0], json[1], {}, json[3], json[4]});
    for (const std::uint64_t bits : json[2]) subject.values.push_back(std::bit_cast<double>(bits));
  }
  return figures;
}

}  // namespace

void share_pairs(const Scenario& before, const Scenario& after, std::size_t count, const SharedPairs& pairs) {
  if (!pairs.sharing.is_allowed) return;
  // With a thread for each run, nothing would be gained.
  if (std::cmp_less(count, thread_count(pairs.jobs)) || !differ_only_in_limits(before, after)) return;
  const auto make = [&](std::size_t pair, SharedRun& run) {
    run.configs = {before.properties, after.properties};
    return encode_figures(pairs.make(pair, run));
  };
  const auto take = [&](std::size_t pair, std::size_t side, std::string_view result) {
    pairs.take(pair, side, decode_figures(result));
  };
  share_runs(*before.workload, count, {pairs.sharing, pairs.jobs, make, take});
}

}  // namespace fairway
