#include "sim/import/formats/manager_log/log_nodes.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace fairway {
namespace {

/// Lines about one change to a node, written by different threads, lie within this of each other.
constexpr Millis kOneChange = 5000;
/// Nodes that outlived a manager find the next one within this.
constexpr Millis kRediscovery = 120'000;

std::string host_of(const std::string& id) { return id.substr(0, id.rfind(':')); }

}  // namespace

bool LogNodes::read(LogCursor message, Millis now) {
  if (message.take("NodeManager from node ")) {
    if (!message.seek("registered with capability: ")) return true;
    const Resources size = message.size(&findings_.types);
    by_id_[message.past("assigned nodeId ").word()].registered[now] = size;
  } else if (message.take("Added node ")) {
    by_id_[message.word()].added.push_back(now);
  } else if (message.take("Removed node ")) {
    Facts& node = by_id_[message.word()];
    node.removed.push_back(now);
    node.seen_since = now + kOneChange;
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

Resources LogNodes::read_host(LogCursor& message, Millis now) {
  Facts& node = by_id_[message.past(" on host ").word()];
  const Resources used = message.size(&findings_.types);
  const Resources room = message.room(&findings_.types);
  if (node.seen.empty() || now > node.seen_since) {
    node.seen[now] = each_max(used + room, Resources{});
    node.seen_since = kForever;
  }
  return room;
}

void LogNodes::add_changes(const std::string& id, const Facts& facts, std::vector<Change>& changes) const {
  const auto is_registered_near = [&](Millis time) {
    const auto near = facts.registered.lower_bound(time - kOneChange);
    return near != facts.registered.end() && near->first <= time + kOneChange;
  };
  const Millis first_removed = facts.removed.empty() ? kForever : std::ranges::min(facts.removed);
  Millis first = std::min(first_removed, facts.registered.empty() ? kForever : facts.registered.begin()->first);

  for (const auto& [at, size] : facts.seen) {
    if (is_registered_near(at)) continue;
    const bool is_first = at <= first;
    if (is_first) findings_.notes.assumed("node", "first seen with a container: there from the start");
    if (is_first || at > first_removed) changes.push_back({is_first ? 0 : at, id, size});
    first = std::min(first, at);
  }
  for (const auto& [at, size] : facts.registered) {
    const bool was_there = at == first && std::ranges::any_of(restarts_, [time = at](Millis restart) {
                             return restart <= time && time - restart < kRediscovery;
                           });
    changes.push_back({was_there ? 0 : at, id, size});
  }
  for (const Millis at : facts.removed) {
    // The scheduler removes a node that reconnects, and adds it again at once.
    const bool reconnects = is_registered_near(at) && std::ranges::any_of(facts.added, [&](Millis added) {
                              return added >= at && added - at < kOneChange;
                            });
    if (!reconnects) changes.push_back({at, id});
  }
}

NodeSpec LogNodes::spec_of(const std::string& name, const Change& change) const {
  NodeSpec node{.name = name, .size = change.size.value_or(Resources{})};
  if (const auto rack = racks_.find(host_of(change.id)); rack != racks_.end()) node.rack = rack->second;
  if (const auto label = labels_.find(host_of(change.id)); label != labels_.end()) node.label = label->second;
  return node;
}

void LogNodes::finish() {
  std::vector<Change> changes;
  for (const auto& [id, facts] : by_id_) add_changes(id, facts, changes);
  for (const Millis at : restarts_) changes.push_back({at});
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    return std::tuple{change.at, change.size.has_value()};
  });

  // A node has its host's name, unless another node of that host is live.
  std::map<std::string, std::string> live_names;
  std::map<std::string, std::string> ids_by_name;
  std::set<std::string> names;
  for (const Change& change : changes) {
    if (change.id.empty()) {
      ids_by_name.clear();
    } else if (change.size) {
      const std::string host = host_of(change.id);
      const auto known = live_names.find(change.id);
      const std::string name = known != live_names.end()    ? known->second
                               : ids_by_name.contains(host) ? change.id
                                                            : host;
      ids_by_name[name] = change.id;
      names.insert(live_names[change.id] = name);
      findings_.node_history.push_back({change.at, name, spec_of(name, change)});
    } else if (const auto node = live_names.extract(change.id)) {
      ids_by_name.erase(node.mapped());
      findings_.node_history.push_back({change.at, node.mapped()});
    }
  }
  findings_.notes.read("node", "in the log", std::ssize(names));
}

}  // namespace fairway
