#pragma once

#include <string>
#include <string_view>

#include "scheduler/gpu/links.h"

namespace fairway {

/// Reads what `nvidia-smi topo -m` prints. `file` names the text in messages. Throws `InputError`.
LinkMatrix parse_link_table(std::string_view text, const std::string& file);

}  // namespace fairway
