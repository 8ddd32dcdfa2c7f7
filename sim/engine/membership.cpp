#include "sim/engine/membership.h"

#include <algorithm>
#include <set>
#include <utility>

namespace fairway {
namespace {

template <class Visit>
void for_every_node(const Scenario& scenario, Visit visit) {
  for (const NodeSpec& node : scenario.nodes) visit(node);
  for (const ScenarioEvent& event : scenario.events) {
    for (const NodeSpec& node : event.add_nodes) visit(node);
  }
}

/// By SplitMix64, which is also what Java's `SplittableRandom` draws.
Millis draw_phase(std::uint64_t seed, std::uint64_t node, std::uint64_t interval_ms) {
  std::uint64_t bits = seed + (node + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return static_cast<Millis>((bits ^ (bits >> 31U)) % interval_ms);
}

}  // namespace

std::vector<Partition> partitions_of(const Scenario& scenario) {
  std::set<std::string> labels{""};
  for_every_node(scenario, [&](const NodeSpec& node) { labels.insert(node.label); });
  const std::vector<std::string>& shared = scenario.shared_labels;
  std::vector<Partition> partitions;
  partitions.reserve(labels.size());
  for (const std::string& label : labels) {
    partitions.push_back({label, !label.empty() && std::find(shared.begin(), shared.end(), label) != shared.end()});
  }
  return partitions;
}

Membership::Membership(const Scenario& scenario, Ledger& ledger, Policy& policy, Devices& devices, const Warn& warn)
    : scenario_{scenario}, ledger_{ledger}, policy_{policy}, devices_{devices}, warn_{warn} {
  for_every_node(scenario, [&](const NodeSpec& node) { ledger.place_host(node.name, node.rack); });
}

void Membership::join_starting_nodes() {
  const auto count = static_cast<Millis>(scenario_.nodes.size());
  std::vector<NodeId> joined;
  for (Millis index = 0; index < count; ++index) {
    const Millis phase = scenario_.heartbeat_seed ? draw_phase(*scenario_.heartbeat_seed, index, scenario_.heartbeat_ms)
                                                  : index * scenario_.heartbeat_ms / count;
    admit(scenario_.nodes[static_cast<std::size_t>(index)], phase, {scenario_.file}, joined);
  }
  policy_.nodes_joined(joined);
}

void Membership::join(const std::vector<NodeSpec>& nodes, const Origin& origin) {
  // One at a time, since each arrival may admit masters against the cluster as it then is.
  for (const NodeSpec& node : nodes) {
    std::vector<NodeId> joined;
    admit(node, ledger_.now(), origin, joined);
    if (!joined.empty()) policy_.nodes_joined(joined);
  }
}

void Membership::remove(const std::string& name) {
  const NodeId node = std::exchange(hosts_[name].node, kNoId);
  if (node == kNoId) return;
  ledger_.remove_node(node);
  policy_.node_lost(node);
  devices_.node_lost(node);
}

void Membership::admit(const NodeSpec& spec, Millis first_heartbeat, const Origin& origin,
                       std::vector<NodeId>& joined) {
  Host& host = hosts_[spec.name];
  // A name that returns without a label keeps the one that it had.
  if (!spec.label.empty()) host.partition = ledger_.find_partition(spec.label).value_or(kDefaultPartition);
  if (const auto reason = policy_.turn_away(spec.size)) {
    warn_({origin, "node " + spec.name + " is turned away: " + *reason});
    return;
  }
  const HostId host_id = ledger_.intern_host(spec.name);
  host.node = ledger_.add_node({.total = spec.size,
                                .host = host_id,
                                .rack = ledger_.rack_of(host_id),
                                .partition = host.partition,
                                .first_heartbeat = first_heartbeat,
                                .name = spec.name,
                                .gpu_model = spec.gpu_model,
                                .block = spec.block});
  if (spec.size.gpus() != 0) devices_.node_joined(host.node, spec);
  joined.push_back(host.node);
}

}  // namespace fairway
