#pragma once

#include <string>
#include <vector>

namespace fairway {

/// The paths, with each folder replaced by the `.yaml` and `.yml` files at any depth below it, in order of name.
/// Hidden files and folders are passed over. Throws `InputError` for a folder that has none.
std::vector<std::string> find_scenario_files(const std::vector<std::string>& paths);

}  // namespace fairway
