#include "sim/analysis/sweep/results_file.h"

#include <sys/file.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "sim/analysis/experiment/fingerprint.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

bool is_whole(const TrialRun& trial, std::size_t expectations) {
  return !trial.refusal.empty() ||
         (trial.misses.size() == expectations && trial.figures.size() == kTrialMeasures.size() + expectations);
}

/// Format version 1 names no release.
std::string_view release_in(std::string_view inputs) { return inputs.substr(0, inputs.find('/') + 1); }
std::string_view scenario_in(std::string_view inputs) { return inputs.substr(inputs.find('/') + 1); }

}  // namespace

ResultsFile::ResultsFile(std::string path, std::string inputs, const Scenario& scenario, const Warn& warn)
    : path_{std::move(path)}, inputs_{std::move(inputs)} {
  if (path_ == "-" || (std::filesystem::exists(path_) && !std::filesystem::is_regular_file(path_))) {
    throw InputError{{path_}, "results must go to a plain file, which can be read again"};
  }
  file_.reset(std::fopen(path_.c_str(), "ae"));
  if (!file_) fail();
  // Some shared file systems have no locks, and that is no reason to stop.
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError{{path_}, "another sweep is writing these results", "give each shard a file of its own"};
  }
  read(scenario, warn);
}

void ResultsFile::read(const Scenario& scenario, const Warn& warn) {
  const std::size_t expectations = scenario.expectations.size();
  std::string version_one_inputs;
  std::ifstream file{path_, std::ios::binary};
  if (!file) fail();
  Origin origin{path_};
  bool was_cut = false;
  for (std::string line; std::getline(file, line);) {
    ++origin.line;
    was_cut = file.eof();
    const std::string_view text = strip_blanks(line);
    if (text.empty()) continue;
    if (!text.starts_with(kTrialOpening) && !kTrialOpening.starts_with(text)) {
      throw InputError{origin, "this is not the results file of a sweep", "name a new file"};
    }
    std::optional<DecodedTrial> decoded = decode_trial(text);
    if (decoded && release_in(decoded->inputs) != release_in(inputs_)) {
      of_other_releases_.emplace_back(text);
      const bool is_version_one = release_in(decoded->inputs).empty();
      if (is_version_one && version_one_inputs.empty()) version_one_inputs = version_one_fingerprint(scenario);
      if (scenario_in(decoded->inputs) == (is_version_one ? version_one_inputs : scenario_in(inputs_)) &&
          is_whole(decoded->trial, expectations)) {
        earlier_trials_.emplace(decoded->trial.change, decoded->trial);
      }
      continue;
    }
    if (decoded && decoded->inputs != inputs_) {
      throw InputError{origin, "these results are of another scenario, config or set of measures",
                       "remove the file, or name a new one"};
    }
    if (decoded && is_whole(decoded->trial, expectations)) {
      trials_.emplace(decoded->trial.change, decoded->trial);
    } else if (!was_cut) {
      warn({origin, "this line is damaged, so its run is done again"});
    }
  }
  if (was_cut) append("\n");
  if (!earlier_trials_.empty()) {
    warn({{path_},
          "these results are of an earlier release of Fairway, which may have answered otherwise",
          "to have their runs done again, name a new file"});
  } else if (trials_.empty() && !of_other_releases_.empty()) {
    warn({{path_}, "these results are of another release and another scenario, so they are kept and not used"});
  }
}

const TrialRun* ResultsFile::find(const Assignments& change) const {
  for (const auto* trials : {&trials_, &earlier_trials_}) {
    if (const auto found = trials->find(change); found != trials->end()) return &found->second;
  }
  return nullptr;
}

void ResultsFile::add(const TrialRun& trial) {
  append(encode_trial(trial, inputs_) + "\n");
  trials_.emplace(trial.change, trial);
}

void ResultsFile::write_sorted(std::ostream& out) const {
  for (const std::string& line : of_other_releases_) out << line << '\n';
  for (const auto& [change, trial] : trials_) out << encode_trial(trial, inputs_) << '\n';
}

void ResultsFile::append(const std::string& text) {
  if (std::fputs(text.c_str(), file_.get()) == EOF || std::fflush(file_.get()) != 0) fail();
}

void ResultsFile::fail() const {
  throw InputError{{path_}, "cannot keep results here: " + std::generic_category().message(errno)};
}

}  // namespace fairway
