#include "sim/cli/options/diff_input.h"

#include <filesystem>

#include "sim/scenario/unmodelled.h"

namespace fairway {
namespace {

/// A file or a pipe, which can be read only once though both sides may come from it.
class SideFile {
 public:
  SideFile(const std::string& path, const MeasureLists& measures) : path_{path} {
    std::error_code unreadable;
    if (std::filesystem::is_directory(path, unreadable)) {
      throw InputError{{path}, "this is a folder, not a scenario or a saved run"};
    }
    InputFile file{path};
    if (file.head().find("<configuration") != std::string_view::npos && file.head().starts_with('<')) {
      throw InputError{{path},
                       "this is a config, and only a workload can show what one does",
                       "compare a scenario with it: fairway diff scenario.yaml --config " + path};
    }
    if (looks_like_saved_run(file.head())) {
      saved_ = read_saved_run(file, measures);
    } else if (!std::filesystem::is_regular_file(path, unreadable)) {
      std::string& text = piped_.emplace();
      while (const auto line = file.next_line()) text.append(*line).push_back('\n');
    }
  }

  [[nodiscard]] DiffSide side(const ScenarioChange& change, const Warn& warn) const {
    const std::string flags = change.flags();
    if (saved_ && !flags.empty()) {
      throw InputError{{path_}, "a saved run cannot be changed by" + flags, "name a scenario as the second file"};
    }
    if (saved_) return {path_, *saved_};
    Scenario scenario =
        piped_ ? read_scenario_text(*piped_, change, warn, path_) : read_scenario_file(path_, change, warn);
    warn_of_unmodelled(scenario, warn);
    // An expectation may name a queue that the change removes.
    scenario.expectations.clear();
    return {path_ + flags, std::move(scenario)};
  }

 private:
  std::string path_;
  std::optional<SavedRun> saved_;
  std::optional<std::string> piped_;
};

}  // namespace

std::array<DiffSide, 2> read_diff_sides(const std::vector<std::string>& files, const ScenarioChange& change,
                                        const MeasureLists& measures, const Warn& warn) {
  if (files.size() > 2) throw InputError{{files[2]}, "diff compares two files, and this is a third"};
  if (files.size() == 1 && change.flags().empty()) {
    throw InputError{
        {files[0]}, "there is nothing to compare it with", "add a second file, --config, --set or --policy"};
  }
  const SideFile first{files[0], measures};
  // A slice is of both sides, or they could not be compared.
  ScenarioChange slice{.edits = {.only_queues = change.edits.only_queues, .slice = change.edits.slice}};
  std::array sides{first.side(slice, warn),
                   files.size() == 1 ? first.side(change, warn) : SideFile{files[1], measures}.side(change, warn)};
  const Scenario* before = sides[0].scenario();
  if (before != nullptr && change.config_files && change.config_files->size() < before->config_files.size()) {
    warn({{"--config"},
          "this takes the place of all " + std::to_string(before->config_files.size()) +
              " of the scenario's config files",
          "use --replace-config to keep the others"});
  }
  return sides;
}

}  // namespace fairway
