#include "sim/cli/options/scenario_files.h"

#include <strings.h>

#include <algorithm>
#include <filesystem>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

namespace fs = std::filesystem;

bool is_yaml(const fs::path& path) {
  const fs::path extension = path.extension();
  return strcasecmp(extension.c_str(), ".yaml") == 0 || strcasecmp(extension.c_str(), ".yml") == 0;
}

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_yaml(entry->path()) && !entry->is_directory()) {
      files.push_back(entry->path().string());
    }
  }
  if (error) throw InputError{{folder}, "cannot list this folder: " + error.message()};
  if (files.empty()) throw InputError{{folder}, "this folder holds no .yaml or .yml file"};
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

std::vector<std::string> find_scenario_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const std::vector<std::string> found = fs::is_directory(path, ignored) ? files_below(path) : std::vector{path};
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace fairway
