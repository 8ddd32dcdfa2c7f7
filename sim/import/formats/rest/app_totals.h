#pragma once

#include "sim/import/findings.h"
#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// Makes apps from records that have only totals: the entries of `/apps`, and the log's summaries.
class AppTotals {
 public:
  explicit AppTotals(Findings& findings) : findings_{findings} {}

  void add(const YamlNode& record);

 private:
  /// The shapes are guesses, so they stay within what the files read so far allow.
  const Resources& largest_container();

  Findings& findings_;
  std::optional<Resources> largest_;
};

/// Completes an app that had not started when the record ended, so that a run shows what it waits for.
void shape_waiting_app(AppSpec& app, ImportNotes& notes);

/// Whether apps of this `applicationType` hold executors, not a container for each task.
bool holds_executors(std::string_view type);

}  // namespace fairway
