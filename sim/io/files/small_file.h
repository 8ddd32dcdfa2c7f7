#pragma once

#include <string>

namespace fairway {

/// The whole text of an `InputFile` of at most 64 MiB, with "\n" for any line end. Throws `InputError`.
std::string read_small_file(const std::string& path);

}  // namespace fairway
