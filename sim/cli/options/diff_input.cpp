#include "sim/cli/options/diff_input.h"

#include <filesystem>

#include "sim/scenario/unmodelled.h"

namespace fairway {
namespace {

std::string spell_flags(const ScenarioOverrides& overrides) {
  std::string flags;
  for (const std::string& file : overrides.config_files.value_or(std::vector<std::string>{}))
    flags += " --config " + file;
  for (const auto& [key, property] : overrides.set.entries())
    flags.append(" --set ").append(key).append("=").append(property.value);
  if (!overrides.take_from.empty()) flags += " --take-from " + overrides.take_from;
  if (overrides.policy) flags += " --policy " + *overrides.policy;
  if (overrides.placement) flags += " --placement " + *overrides.placement;
  return flags;
}

/// A file or a pipe, which can be read only once though both sides may come from it.
class SideFile {
 public:
  explicit SideFile(const std::string& path) : path_{path} {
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
      saved_ = read_saved_run(file);
    } else if (!std::filesystem::is_regular_file(path, unreadable)) {
      std::string& text = piped_.emplace();
      while (const auto line = file.next_line()) text.append(*line).push_back('\n');
    }
  }

  [[nodiscard]] DiffSide side(const ScenarioOverrides& overrides, const Warn& warn) const {
    const std::string flags = spell_flags(overrides);
    if (saved_ && !flags.empty()) {
      throw InputError{{path_}, "a saved run cannot be changed by" + flags, "name a scenario as the second file"};
    }
    if (saved_) return {path_, *saved_};
    Scenario scenario =
        piped_ ? read_scenario_text(*piped_, overrides, warn, path_) : read_scenario_file(path_, overrides, warn);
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

std::array<DiffSide, 2> read_diff_sides(const std::vector<std::string>& files, const ScenarioOverrides& overrides,
                                        const Warn& warn) {
  if (files.size() > 2) throw InputError{{files[2]}, "diff compares two files, and this is a third"};
  if (files.size() == 1 && spell_flags(overrides).empty()) {
    throw InputError{
        {files[0]}, "there is nothing to compare it with", "add a second file, --config, --set or --policy"};
  }
  const SideFile first{files[0]};
  std::array sides{first.side({}, warn),
                   files.size() == 1 ? first.side(overrides, warn) : SideFile{files[1]}.side(overrides, warn)};
  const Scenario* before = sides[0].scenario();
  if (before != nullptr && overrides.config_files && overrides.config_files->size() < before->config_files.size()) {
    warn({{"--config"},
          "this takes the place of all " + std::to_string(before->config_files.size()) +
              " of the scenario's config files",
          "give --config for those that do not change, too"});
  }
  return sides;
}

}  // namespace fairway
