#include "scheduler/config/releases/release.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/config/releases/differences.h"

namespace fairway {
namespace {

using Version = std::pair<int, int>;

constexpr std::string_view kReleaseNames[] = {"3.1", "3.2", "3.3", "3.4", "3.5"};
constexpr Version kOldestRelease{3, 1};
constexpr Version kNewestRelease{3, 5};
constexpr std::string_view kSchedulingNames[] = {"heartbeat", "async", "multi-node"};

/// From version `from` until its next row, a distribution ships this Hadoop.
struct Shipment {
  std::string_view distribution;
  Version from;
  Version hadoop;
};

constexpr Shipment kShipments[] = {
    {"emr", {4, 0}, {2, 10}},      {"emr", {6, 0}, {3, 2}},       {"emr", {6, 9}, {3, 3}},
    {"emr", {7, 4}, {3, 4}},       {"dataproc", {1, 0}, {2, 10}}, {"dataproc", {2, 0}, {3, 2}},
    {"dataproc", {2, 1}, {3, 3}},  {"dataproc", {3, 0}, {3, 4}},  {"hdinsight", {3, 0}, {2, 7}},
    {"hdinsight", {4, 0}, {3, 1}}, {"hdinsight", {5, 1}, {3, 3}}, {"hdp", {2, 0}, {2, 7}},
    {"hdp", {3, 0}, {3, 1}},       {"cdh", {5, 0}, {2, 6}},       {"cdh", {6, 0}, {3, 0}},
    {"cdp", {7, 0}, {3, 1}}};

/// What Cloudera took from later releases into its 3.1.
constexpr Difference kBackportedToCdp[] = {
    Difference::kNoUnlimitedFactor,  Difference::kNoWeights,           Difference::kNoJsonRules,
    Difference::kNoFlexibleCreation, Difference::kNoQueuePaths,        Difference::kNoParallelLimit,
    Difference::kNoMultiNode,        Difference::kFirstMappingDecides, Difference::kAllocationNotInherited};

/// In lower case, and without the blanks, dashes and underscores that people put between words.
std::string letters_of(std::string_view text) {
  std::string letters;
  for (const unsigned char letter : text) {
    if (letter != ' ' && letter != '-' && letter != '_') letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

/// The numbers at the start of "3.3.6-amzn-1".
std::vector<int> dotted_numbers(std::string_view text) {
  std::vector<int> numbers;
  for (int number = 0; !text.empty();) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) break;
    numbers.push_back(number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (!text.starts_with('.')) break;
    text.remove_prefix(1);
  }
  return numbers;
}

std::optional<Version> hadoop_of(std::string_view product, const std::vector<int>& numbers) {
  if (numbers.empty()) return {};
  const Version version{numbers[0], numbers.size() > 1 ? numbers[1] : 0};
  if (product.empty() || product == "v" || product == "hadoop" || product == "apache" || product == "apachehadoop") {
    const bool is_hadoops = version.first == 2 || (version.first == 3 && numbers.size() > 1);
    return is_hadoops ? std::optional{version} : std::nullopt;
  }
  std::optional<Version> hadoop;
  for (const Shipment& shipment : kShipments) {
    if (shipment.distribution == product && shipment.from <= version) hadoop = shipment.hadoop;
  }
  return hadoop;
}

}  // namespace

Release Release::named(std::string_view text, const Origin& origin, const Warn& warn) {
  const std::size_t first_digit = std::min(text.find_first_of("0123456789"), text.size());
  const std::string product = letters_of(text.substr(0, first_digit));
  const std::vector<int> numbers = dotted_numbers(text.substr(first_digit));
  const std::optional<Version> hadoop = hadoop_of(product, numbers);
  if (!hadoop) {
    throw InputError{origin, "'" + std::string{text} + "' is not a release of Hadoop that Fairway knows",
                     "Write 3.1 to 3.5, a full version such as 3.3.6, or a distribution such as emr-7.0, "
                     "dataproc-2.2, hdinsight-5.1, hdp-3.1 or cdp-7.1."};
  }
  const int minor = std::clamp(*hadoop, kOldestRelease, kNewestRelease).second;
  Release release;
  release.name_ = kReleaseNames[minor - kOldestRelease.second];
  for (const DifferenceInfo& info : all_differences())
    release = release.with(info.difference, minor <= info.last_minor);
  if (warn && *hadoop != Version{3, minor}) {
    warn({origin, "Hadoop " + std::to_string(hadoop->first) + "." + std::to_string(hadoop->second) +
                      " is not modelled, so the nearest release stands in for it: " + std::string{release.name_}});
  }
  // Cloudera appends its own version to Hadoop's, as in 3.1.1.7.1.7.0-551.
  if (product == "cdp" || (*hadoop == kOldestRelease && numbers.size() > 3 && numbers[3] == 7)) {
    release.name_ = "cdp-7";
    for (const Difference difference : kBackportedToCdp) release = release.with(difference, false);
  }
  return release;
}

std::string_view name_of(Scheduling scheduling) { return kSchedulingNames[static_cast<std::size_t>(scheduling)]; }

Scheduling scheduling_named(std::string_view text, const Origin& origin) {
  const std::string letters = letters_of(text);
  if (letters == "heartbeat" || letters == "heartbeats") return Scheduling::kHeartbeat;
  if (letters == "async" || letters == "asynchronous") return Scheduling::kAsync;
  if (letters == "multinode") return Scheduling::kMultiNode;
  throw InputError{origin, "'" + std::string{text} + "' is not a scheduling mode",
                   "Write heartbeat, async or multi-node."};
}

}  // namespace fairway
