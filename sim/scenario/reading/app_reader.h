#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/reading/size_reader.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

inline constexpr std::int64_t kMostApps = 20'000'000;

struct Recurrence {
  Millis every = 0;
  std::optional<std::int64_t> times;  ///< Empty: up to `until`.
};

/// An app as the file has it, before the other apps are known.
struct WrittenApp {
  AppSpec spec;
  std::vector<std::string> after;
  std::optional<Recurrence> recurrence;
};

WrittenApp read_app(const YamlNode& map, SizeReader& sizes);

}  // namespace fairway
