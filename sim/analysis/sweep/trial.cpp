#include "sim/analysis/sweep/trial.h"

#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kWarningsKept = 8;

std::vector<double> cluster_figures(const GroupMetrics& cluster) {
  return {static_cast<double>(cluster.wait.mean),
          static_cast<double>(cluster.wait.p95),
          static_cast<double>(cluster.end),
          std::ranges::max(cluster.use.utilisation),
          static_cast<double>(cluster.preempted.containers),
          static_cast<double>(cluster.apps - cluster.count(AppOutcome::kFinished))};
}

bool is_about_an_expectation(const Diagnostic& failure, const Scenario& scenario) {
  const bool has_its_line = std::ranges::any_of(scenario.expectations, [&](const Expectation& expectation) {
    return expectation.origin.file == failure.origin.file && expectation.origin.line == failure.origin.line;
  });
  if (!has_its_line) return false;
  try {  // In flow style, the config may stand on that line too.
    starting_queues(scenario, [](const Diagnostic&) {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

class Checksum {
 public:
  void add(std::string_view text) {
    add_bytes(text);
    add_bytes("\n");
  }
  /// A pipe cannot be read again, and is left out.
  void add_file(const std::string& path) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return;
    std::ifstream file{path, std::ios::binary};
    std::array<char, 1U << 16U> block{};
    while (file.read(block.data(), block.size()).gcount() > 0) {
      add_bytes({block.data(), static_cast<std::size_t>(file.gcount())});
    }
  }
  [[nodiscard]] std::string text() const { return std::to_string(sum_); }

 private:
  void add_bytes(std::string_view bytes) {
    if (!bytes.empty()) sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  }

  uLong sum_ = 0;
};

}  // namespace

bool TrialRun::passed() const {
  return refusal.empty() && std::ranges::all_of(misses, [](double miss) { return miss == 0; });
}

TrialRun run_trial(const Scenario& base, const Variation& variation) {
  TrialRun trial{.variation = variation};
  const Warn keep = [&](const Diagnostic& warning) {
    if (trial.warnings.size() < kWarningsKept) trial.warnings.push_back(warning);
  };
  try {
    const Evaluation evaluation = evaluate(varied(base, variation), {.warn = keep});
    trial.figures = cluster_figures(evaluation.metrics.cluster);
    for (const Verdict& verdict : evaluation.verdicts) {
      trial.figures.push_back(verdict.got);
      trial.misses.push_back(verdict.miss);
    }
  } catch (const InputError& failure) {
    if (is_about_an_expectation(failure.diagnostic(), base)) {
      trial.error = failure.what();
    } else {
      trial.refusal = failure.diagnostic().cause;
    }
  }
  return trial;
}

std::string encode_trial(const TrialRun& trial, const std::string& inputs) {
  Json json{{"inputs", inputs}, {"variation", trial.variation}, {"figures", trial.figures}, {"misses", trial.misses}};
  if (!trial.refusal.empty()) json["refusal"] = trial.refusal;
  if (!trial.error.empty()) json["error"] = trial.error;
  for (const Diagnostic& warning : trial.warnings) {
    json["warnings"].push_back(Json::array({warning.origin.file, warning.origin.line, warning.cause, warning.fix}));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<DecodedTrial> decode_trial(std::string_view line) {
  // What `encode_trial` writes is shallow, and copying a deep document would overflow the stack.
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) { return depth <= 3; };
  try {
    const Json json = Json::parse(line, is_shallow);
    DecodedTrial decoded{json.at("inputs").get<std::string>(),
                         {.variation = json.at("variation").get<Variation>(),
                          .refusal = json.value("refusal", ""),
                          .error = json.value("error", ""),
                          .figures = json.at("figures").get<std::vector<double>>(),
                          .misses = json.at("misses").get<std::vector<double>>()}};
    for (const Json& warning : json.value("warnings", Json::array())) {
      decoded.trial.warnings.push_back({{warning.at(0), warning.at(1)}, warning.at(2), warning.at(3)});
    }
    return decoded;
  } catch (const Json::exception&) {
    return {};
  }
}

std::string fingerprint(const Scenario& scenario, std::string_view program_version) {
  Checksum sum;
  sum.add(program_version);
  sum.add_file(scenario.file);
  sum.add_file(scenario.apps_file);
  sum.add(scenario.policy);
  sum.add(scenario.placement);
  for (const auto& [key, property] : scenario.properties.entries()) sum.add(key + "=" + property.value);
  for (const NodeSpec& node : scenario.nodes) sum.add(node.name + scenario.types.describe(node.size));
  sum.add(std::to_string(scenario.workload->size()));
  return sum.text();
}

}  // namespace fairway
