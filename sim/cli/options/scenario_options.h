#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {

/// The flags with which any command changes a scenario, such as `--set` and `--config`.
class ScenarioOptions {
 public:
  /// The options point into this object.
  void add_to(Usage& usage);
  /// Throws `InputError`.
  [[nodiscard]] ScenarioChange overrides() const;

 private:
  std::vector<std::string> settings_;
  std::vector<std::string> config_files_;
  std::vector<std::string> replacing_files_;
  std::vector<std::string> added_files_;
  std::string slice_;
  std::string only_;
  std::string take_from_;
  std::string policy_;
  std::string placement_;
  std::string release_;
  std::string scheduling_;
};

}  // namespace fairway
