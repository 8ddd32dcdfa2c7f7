#pragma once

#include <map>
#include <string>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"

namespace fairway {

/// Follows the nodes through a ResourceManager's log.
class LogNodes {
 public:
  explicit LogNodes(Findings& findings) : findings_{findings} {}

  /// False if the message is not about nodes.
  bool read(LogCursor message, Millis now);
  /// The end of an "Assigned container" line, which tells the size of a node that registered before the log began.
  void read_host(LogCursor& message, Millis now);
  /// A restarted manager knows no node, and never reports the loss of those that it had.
  void manager_restarted();
  void finish();

 private:
  struct Known {
    std::string name;
    bool is_live = true;
  };

  void join(const std::string& id, const Resources& size, Millis at);

  Findings& findings_;
  std::map<std::string, Known> by_id_;
  std::map<std::string, std::string> ids_by_name_;  ///< Of the live nodes.
  std::map<std::string, std::string> racks_;
  std::map<std::string, std::string> labels_;
};

}  // namespace fairway
