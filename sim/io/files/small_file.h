#pragma once

#include <string>

#include "sim/io/files/input_file.h"

namespace fairway {

/// The whole text of a file of at most 64 MiB, with "\n" for any line end. Throws `InputError`.
std::string read_small_file(InputFile& file);
std::string read_small_file(const std::string& path);

}  // namespace fairway
