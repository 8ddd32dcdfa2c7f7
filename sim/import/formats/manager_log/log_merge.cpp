#include "sim/import/formats/manager_log/log_merge.h"

#include <fmt/format.h>

#include "sim/io/text/text.h"

namespace fairway {

bool LogMerge::advance(Source& source) {
  InputFile& file = *source.file;
  std::optional<std::string_view> line;
  try {
    line = file.next_line();
  } catch (const InputError& error) {
    findings_.bad_records.skip("rest of a file", error);
    return false;
  }
  if (!line) {
    findings_.bad_records.count_good("rest of a file");
    for (const Diagnostic& warning : file.warnings()) findings_.notes.assumed(warning.text());
    // A copy of a live log often ends so.
    if (!file.line_was_ended()) {
      findings_.notes.assumed(
          fmt::format("{} is cut off within line {}: the lines before it stand", file.path(), file.line()));
    }
    return false;
  }
  source.line = strip_blanks(*line);
  source.entry = parse_log_entry(source.line);
  if (!source.entry) return true;
  // An app's diagnostics quote its own log, whose dates have another layout.
  if (!source.has_short_dates) source.has_short_dates = source.entry->has_short_date;
  if (source.has_short_dates != source.entry->has_short_date) source.entry.reset();
  return true;
}

void LogMerge::read(const Visit& visit) {
  // Far more than overlap in time on any cluster.
  constexpr std::size_t kMostOpen = 64;
  const auto first_time = [](const auto& files) { return files.empty() ? kForever : files.begin()->first; };
  while (!waiting_.empty() || !open_.empty()) {
    if (open_.size() < kMostOpen && first_time(waiting_) < first_time(open_)) {
      Source source{waiting_.begin()->second()};
      source.file->read_as_log();
      if (advance(source)) open_.emplace(first_time(waiting_), std::move(source));
      waiting_.erase(waiting_.begin());
      continue;
    }
    Source source = std::move(open_.begin()->second);
    const Millis from = open_.begin()->first;
    open_.erase(open_.begin());
    const Millis until = std::max(from, std::min(first_time(open_), first_time(waiting_)));
    bool has_more = true;
    for (; has_more && (!source.entry || source.entry->time <= until); has_more = advance(source)) {
      findings_.bad_records.attempt("line", [&] {
        try {
          visit(source.entry, source.line, *source.file);
        } catch (const InputError&) {
          if (source.file->line_was_ended()) throw;
        }
      });
    }
    if (!has_more) continue;
    const Millis next = source.entry->time;
    open_.emplace(next, std::move(source));
  }
}

}  // namespace fairway
