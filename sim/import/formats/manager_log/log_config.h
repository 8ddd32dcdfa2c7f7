#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"

namespace fairway {

/// Gathers the settings that a ResourceManager logs when it starts.
class LogConfig {
 public:
  explicit LogConfig(Findings& findings) : findings_{findings} {}

  void read_entry(LogCursor message);
  /// A line without a time, which continues the last entry.
  void read_continuation(LogCursor line);
  /// Another entry has begun.
  void end_entry() { block_ = Block::kNone; }
  void finish();

 private:
  enum class Block : std::uint8_t { kNone, kQueue, kPreemption };

  void open_queue(const std::string& name);
  void read_queue_setting(const std::string& name, LogCursor& value);
  void read_scheduler(LogCursor& message);
  void set(const std::string& key, const std::string& value) { findings_.logged_settings.set(key, value); }
  [[nodiscard]] bool has_usable_shares() const;

  Findings& findings_;
  Block block_ = Block::kNone;
  std::vector<std::string> open_paths_;
  std::map<std::string, std::vector<std::string>> children_;
  Properties queues_;
  std::vector<std::string> unpreemptable_;
  bool has_queues_ = false;
  bool has_scheduler_ = false;
  bool preempts_ = false;
};

}  // namespace fairway
