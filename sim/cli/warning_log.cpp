#include "sim/cli/warning_log.h"

#include <algorithm>
#include <ostream>

#include "sim/io/text/printable.h"
#include "sim/report/render/progress_bar.h"

namespace fairway {
namespace {

constexpr std::size_t kShownOfAKind = 5;

/// The warning without its numbers. Names stay, so that no unmodelled setting hides behind another.
std::string kind_of(const Diagnostic& warning) {
  std::string kind = warning.cause;
  std::erase_if(kind, [](char letter) { return letter >= '0' && letter <= '9'; });
  return warning.origin.file + kind;
}

}  // namespace

void WarningLog::add(const Diagnostic& warning) {
  const std::lock_guard lock{mutex_};
  Kind& kind = kinds_[kind_of(warning)];
  std::string text = warning.text();
  if (std::find(kind.shown.begin(), kind.shown.end(), text) != kind.shown.end()) return;
  if (kind.shown.size() == kShownOfAKind) {
    ++kind.left_out;
    return;
  }
  if (kind.shown.empty()) kind.first_cause = warning.cause;
  err_ << (is_terminal_ ? kWipeLine : "") << "warning: " << printable_lines(text) << '\n';
  kind.shown.push_back(std::move(text));
}

void WarningLog::flush() {
  const std::lock_guard lock{mutex_};
  for (const auto& [key, kind] : kinds_) {
    if (kind.left_out > 0)
      err_ << "warning: " << kind.left_out << " more like: " << printable(kind.first_cause) << '\n';
  }
  kinds_.clear();
}

}  // namespace fairway
