#include "sim/import/formats/manager_log/log_nodes.h"

#include <set>

#include "sim/io/text/text.h"

namespace fairway {
namespace {

std::string host_of(const std::string& id) { return id.substr(0, id.rfind(':')); }

}  // namespace

bool LogNodes::read(LogCursor message, Millis now) {
  if (message.take("NodeManager from node ")) {
    if (!message.seek("registered with capability: ")) return true;
    const Resources size = message.size(&findings_.types);
    join(message.past("assigned nodeId ").word(), size, now);
  } else if (message.take("Removed node ")) {
    const auto node = by_id_.find(message.word());
    if (node == by_id_.end() || !std::exchange(node->second.is_live, false)) return true;
    ids_by_name_.erase(node->second.name);
    findings_.node_history.push_back({now, node->second.name});
  } else if (message.take("Resolved ")) {
    const std::string host{message.rest().substr(0, message.rest().find(' '))};
    if (message.seek(" to /") && !message.rest().empty()) racks_[host] = message.word();
  } else if (message.take("NM=")) {
    const std::string host = host_of(message.word());
    labels_[host] = message.past("labels=[").take("]") ? "" : message.word(",]");
  } else if (message.take("Add labels: ")) {
    while (message.seek("<")) {
      const std::string label = message.word(":");
      if (message.take(":exclusivity=false")) findings_.shared_labels.insert(label);
    }
  } else {
    return false;
  }
  return true;
}

void LogNodes::read_host(LogCursor& message, Millis now) {
  const std::string id = message.past(" on host ").word();
  const auto known = by_id_.find(id);
  if (known != by_id_.end() && known->second.is_live) return;
  const Resources used = message.size(&findings_.types);
  const Resources total = used + message.room(&findings_.types);
  if (known == by_id_.end()) findings_.notes.assumed("node", "first seen with a container: there from the start");
  join(id, each_max(total, Resources{}), known == by_id_.end() ? 0 : now);
}

void LogNodes::join(const std::string& id, const Resources& size, Millis at) {
  const std::string host = host_of(id);
  const std::string name = ids_by_name_.try_emplace(host, id).first->second == id ? host : id;
  by_id_[id] = {name};
  findings_.node_history.push_back({at, name, NodeSpec{.name = name, .size = size}});
}

void LogNodes::manager_restarted() {
  ids_by_name_.clear();
  for (auto& entry : by_id_) entry.second.is_live = false;
}

void LogNodes::finish() {
  std::set<std::string> names;
  for (NodeChange& change : findings_.node_history) {
    if (!change.spec) continue;
    names.insert(change.name);
    const std::string host = by_id_.contains(change.name) ? host_of(change.name) : change.name;
    if (const auto rack = racks_.find(host); rack != racks_.end()) change.spec->rack = rack->second;
    if (const auto label = labels_.find(host); label != labels_.end()) change.spec->label = label->second;
  }
  findings_.notes.read("node", "in the log", std::ssize(names));
}

}  // namespace fairway
