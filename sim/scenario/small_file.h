#pragma once

#include <string>

#include "scheduler/config/diagnostic.h"

namespace fairway {

/// The text of a file of at most 64 MiB, without a byte-order mark. Errors are `InputError`s at `named_at`.
std::string read_small_file(const std::string& path, const Origin& named_at);

}  // namespace fairway
