#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace fairway {

/// The first waits for the second.
using Dependency = std::pair<std::size_t, std::size_t>;

struct Cycle {
  std::size_t first_member = 0;
  std::string text;  ///< "a -> b -> a"
};

std::optional<Cycle> find_cycle(const std::vector<Dependency>& dependencies,
                                const std::function<std::string(std::size_t)>& name_of);

}  // namespace fairway
