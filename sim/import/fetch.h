#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/import/import.h"

namespace fairway {

inline bool is_url(std::string_view text) { return text.starts_with("http://") || text.starts_with("https://"); }

/// Reads what a ResourceManager offers, by GET alone. Each reply is named as a file would be. `certificates` is a file
/// of trusted authorities, or empty for the system's. Throws `InputError`.
std::vector<FetchedFile> fetch_records(const std::string& url, const std::string& certificates, ImportNotes& notes);

}  // namespace fairway
