#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace fairway::testing {

/// A temporary folder of input files.
class ConfigFolder {
 public:
  ConfigFolder();
  ~ConfigFolder();
  ConfigFolder(const ConfigFolder&) = delete;
  ConfigFolder& operator=(const ConfigFolder&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

/// Hadoop XML with one property on each line, from line 2 on. Each is `key=value`, where "~" stands for
/// "yarn.scheduler.capacity.".
std::string hadoop_xml(const std::vector<std::string>& assignments);

struct Checked {
  int exit_code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const;
  /// Of the JSON document.
  [[nodiscard]] std::vector<nlohmann::json> findings(std::string_view kind) const;
  [[nodiscard]] nlohmann::json queue(std::string_view path, std::string_view label = "") const;
};
Checked run_check(std::vector<std::string> arguments);

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace fairway::testing
