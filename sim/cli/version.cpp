#include "sim/cli/version.h"

namespace fairway {

std::string_view version() { return FAIRWAY_VERSION; }

}  // namespace fairway
