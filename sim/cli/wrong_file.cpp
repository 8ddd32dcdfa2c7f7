#include "sim/cli/wrong_file.h"

#include <fmt/format.h>

#include <filesystem>

#include "sim/import/import.h"
#include "sim/io/files/input_file.h"

namespace fairway {

Diagnostic with_next_step(Diagnostic failure, std::string_view command) {
  const std::string& path = failure.origin.file;
  std::error_code unreadable;
  if (command == "import" || command == "generate" || !std::filesystem::is_regular_file(path, unreadable))
    return failure;
  std::string head;
  try {
    head = InputFile{path}.head();
  } catch (const InputError&) {
    return failure;
  }
  if (std::string advice = advice_on_foreign_file(head); !advice.empty()) {
    return {{path}, "this file is the FairScheduler's, which Fairway does not model", std::move(advice)};
  }
  if (head.find("cluster:") != std::string::npos || head.find("\"cluster\"") != std::string::npos) return failure;
  for (const Format& format : import_formats()) {
    if (!format.recognises(head)) continue;
    // Any command may read a config or a table that its scenario names.
    if (format.name == "config" || format.name == "jobs") return failure;
    if (format.name == "manifest" && command == "check") return failure;
    return {{path},
            fmt::format("this is not a scenario, but {}", format.description),
            "Make a scenario of it with 'fairway import'."};
  }
  return failure;
}

}  // namespace fairway
