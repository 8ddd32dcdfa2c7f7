#include "tests/support/sandbox.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace fairway::testing {

namespace fs = std::filesystem;

Sandbox::Sandbox() : folder_{fs::temp_directory_path() / "fairway-test-XXXXXX"} {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error{"cannot make " + folder_};
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::write(const std::string& name, std::string_view text) {
  fs::create_directories(fs::path{path(name)}.parent_path());
  std::ofstream{path(name), std::ios::binary} << text;
  return path(name);
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream{path(name), std::ios::binary}.rdbuf();
  return text.str();
}

std::vector<std::string> Sandbox::names() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder_}) names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace fairway::testing
