#include "tests/check/config_folder.h"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "sim/cli/program.h"

namespace fairway::testing {

ConfigFolder::ConfigFolder() {
  std::string pattern = (std::filesystem::temp_directory_path() / "fairway-config-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error{"cannot make " + pattern};
  folder_ = pattern;
}

ConfigFolder::~ConfigFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ConfigFolder::write(const std::string& name, std::string_view bytes) const {
  std::ofstream{path(name), std::ios::binary} << bytes;
  return path(name);
}

std::string hadoop_xml(const std::vector<std::string>& assignments) {
  std::string xml = "<configuration>\n";
  for (std::string assignment : assignments) {
    if (assignment.starts_with('~')) assignment.replace(0, 1, "yarn.scheduler.capacity.");
    assignment.replace(assignment.find('='), 1, "</name><value>");
    xml.append("<property><name>").append(assignment).append("</value></property>\n");
  }
  return xml + "</configuration>\n";
}

nlohmann::json Checked::json() const { return nlohmann::json::parse(out); }

std::vector<nlohmann::json> Checked::findings(std::string_view kind) const {
  std::vector<nlohmann::json> found;
  const nlohmann::json document = json();
  for (const nlohmann::json& finding : document.at("findings")) {
    if (finding.at("kind").get<std::string>() == kind) found.push_back(finding);
  }
  return found;
}

nlohmann::json Checked::queue(std::string_view path, std::string_view label) const {
  const nlohmann::json document = json();
  for (const nlohmann::json& row : document.at("queues")) {
    if (row.at("queue").get<std::string>() == path && row.at("label").get<std::string>() == label) return row;
  }
  return {};
}

Checked run_check(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "check");
  std::ostringstream out;
  std::ostringstream err;
  const int exit_code = run_program(arguments, out, err);
  return {exit_code, out.str(), err.str()};
}

}  // namespace fairway::testing
