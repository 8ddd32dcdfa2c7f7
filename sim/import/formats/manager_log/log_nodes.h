#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"

namespace fairway {

/// Gathers what a ResourceManager's log says of nodes, and at its end works out when each came and went.
class LogNodes {
 public:
  explicit LogNodes(Findings& findings) : findings_{findings} {}

  /// False if the message is not about nodes.
  bool read(LogCursor message, Millis now);
  /// The end of an "Assigned container" line, which tells the size of a node that registered before the log began.
  /// Returns the room that is left on the node.
  Resources read_host(LogCursor& message, Millis now);
  /// A restarted manager knows no node, and never reports the loss of those that it had.
  void manager_restarted(Millis now) { restarts_.push_back(now); }
  void finish();

 private:
  struct Facts {
    std::map<Millis, Resources> registered;
    std::vector<Millis> added;
    std::vector<Millis> removed;
    std::map<Millis, Resources> seen;  ///< With a container: the first time, and the first after each removal.
    Millis seen_since = kForever;
  };
  struct Change {
    Millis at = 0;
    std::string id;  ///< Empty for a restart.
    std::optional<Resources> size;
  };

  void add_changes(const std::string& id, const Facts& facts, std::vector<Change>& changes) const;
  [[nodiscard]] NodeSpec spec_of(const std::string& name, const Change& change) const;

  Findings& findings_;
  std::map<std::string, Facts> by_id_;
  std::vector<Millis> restarts_;
  std::map<std::string, std::string> racks_;
  std::map<std::string, std::string> labels_;
};

}  // namespace fairway
