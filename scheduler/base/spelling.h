#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fairway {

/// The known word that `typed` most likely meant, if any is close. Letter case is ignored.
std::optional<std::string> nearest_word(std::string_view typed, const std::vector<std::string>& known);

}  // namespace fairway
