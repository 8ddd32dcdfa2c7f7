#include "sim/import/assemble/scenario_writer.h"

#include <fmt/format.h>

#include <ostream>
#include <span>

#include "sim/io/documents/yaml_text.h"
#include "sim/io/text/quantities.h"

namespace fairway {
namespace {

constexpr std::size_t kWidestLine = 160;

/// How many of the first nodes are GROUP-0, GROUP-1 and so on, and alike.
std::size_t numbered_run(std::span<const NodeSpec> nodes) {
  const NodeSpec& first = nodes.front();
  std::size_t count = 0;
  for (const NodeSpec& node : nodes) {
    const bool is_alike = node.size == first.size && node.rack == first.rack && node.label == first.label &&
                          node.gpu_model == first.gpu_model;
    if (!is_alike || first.group.empty() || node.name != fmt::format("{}-{}", first.group, count)) break;
    ++count;
  }
  return count;
}

std::vector<std::string> node_groups(std::span<const NodeSpec> nodes, const ResourceTypes& types) {
  std::vector<std::string> groups;
  while (!nodes.empty()) {
    const NodeSpec& node = nodes.front();
    const std::size_t count = numbered_run(nodes);
    YamlPairs pairs;
    pairs.text_unless("name", count == 0 ? node.name : node.group);
    pairs.number_unless("count", static_cast<std::int64_t>(count));
    pairs.size(node.size, types);
    pairs.text_unless("gpu-model", node.gpu_model);
    pairs.text_unless("rack", node.rack, NodeSpec{}.rack);
    pairs.text_unless("label", node.label);
    groups.push_back(pairs.in_braces());
    nodes = nodes.subspan(std::max<std::size_t>(count, 1));
  }
  return groups;
}

void write_cluster(std::ostream& out, const Scenario& scenario) {
  out << "cluster:\n";
  if (scenario.heartbeat_ms != Scenario{}.heartbeat_ms)
    out << "  heartbeat: " << spell_time(scenario.heartbeat_ms) << '\n';
  if (scenario.heartbeat_seed) out << "  heartbeat-seed: " << *scenario.heartbeat_seed << '\n';
  if (!scenario.shared_labels.empty()) out << "  shared-labels: " << yaml_list(scenario.shared_labels) << '\n';
  out << "  nodes:\n";
  for (const std::string& group : node_groups(scenario.nodes, scenario.types)) out << "    - " << group << '\n';
}

YamlPairs settings_of(const QueueOutline& queue) {
  YamlPairs pairs;
  const auto capacity = queue.settings.find("capacity");
  if (capacity != queue.settings.end()) pairs.add("capacity", yaml_value(capacity->second));
  for (const auto& [key, value] : queue.settings) {
    if (key != "capacity") pairs.add(yaml_text(key), yaml_value(value));
  }
  return pairs;
}

void write_queues(std::ostream& out, const QueueOutline& parent, const std::string& indent) {
  if (parent.children.empty()) return;
  out << indent << "queues:\n";
  const std::string inner = indent + "    ";
  for (const QueueOutline& queue : parent.children) {
    const YamlPairs settings = settings_of(queue);
    out << indent << "  " << yaml_text(queue.name) << ':';
    if (const std::string line = settings.in_braces(); queue.children.empty() && line.size() < kWidestLine) {
      out << ' ' << line;
    } else if (!settings.empty()) {
      out << '\n' << inner << settings.joined("\n" + inner);
    }
    out << '\n';
    write_queues(out, queue, inner);
  }
}

void write_scheduler(std::ostream& out, const ScenarioDraft& draft) {
  out << "scheduler:\n  policy: " << yaml_text(draft.scenario.policy) << '\n';
  if (!draft.scenario.placement.empty()) out << "  placement: " << yaml_text(draft.scenario.placement) << '\n';
  write_queues(out, draft.config, "  ");
  if (!draft.config.settings.empty())
    out << "  properties:\n    " << settings_of(draft.config).joined("\n    ") << '\n';
}

void write_events(std::ostream& out, const Scenario& scenario) {
  if (!scenario.events.empty()) out << "events:\n";
  for (const ScenarioEvent& event : scenario.events) {
    const std::string at = spell_time(event.at);
    if (!event.remove_nodes.empty())
      out << "  - {at: " << at << ", remove-node: " << yaml_list(event.remove_nodes) << "}\n";
    for (const std::string& group : node_groups(event.add_nodes, scenario.types)) {
      out << "  - {at: " << at << ", add-node: " << group << "}\n";
    }
  }
}

std::string stage_text(const StageSpec& stage, const AppSpec& app, const ResourceTypes& types) {
  const Request& request = stage.request;
  YamlPairs pairs;
  pairs.text_unless("name", stage.name, "tasks");
  if (stage.elastic) {
    pairs.add("count", fmt::format("{{min: {}, max: {}}}", stage.elastic->min_count, stage.count));
    pairs.size(request.size, types);
    pairs.time_unless("work", stage.elastic->work);
    pairs.time_unless("task", stage.elastic->task, ElasticSpec{}.task);
    pairs.time_unless("idle-timeout", stage.elastic->idle_timeout, ElasticSpec{}.idle_timeout);
  } else {
    pairs.number_unless("count", stage.count, 1);
    pairs.size(request.size, types);
    pairs.time_unless("duration", stage.duration, stage.ends_with ? kForever : -1);
  }
  std::vector<std::string> after;
  after.reserve(stage.after.size());
  for (const StageIndex earlier : stage.after) after.push_back(app.stages[earlier].name);
  pairs.list("after", after);
  if (stage.ends_with) pairs.text_unless("ends-with", app.stages[*stage.ends_with].name);
  pairs.time_unless("delay", stage.delay);
  pairs.flag("reuse", stage.reuse);
  pairs.number_unless("priority", request.priority, 1);
  if (request.label) pairs.add("label", yaml_text(*request.label));
  pairs.list("racks", request.racks);
  pairs.list("nodes", request.nodes);
  if (!request.relax) pairs.add("relax", "false");
  pairs.list("gpu-models", request.gpu_models);
  if (stage.spread_gpus) pairs.add("gpu-choice", "spread");
  pairs.text_unless("role", stage.role);
  std::string ports;
  for (const int port : stage.ports) ports.append(ports.empty() ? "" : ", ").append(std::to_string(port));
  if (!ports.empty()) pairs.add("ports", "[" + ports + "]");
  return pairs.in_braces();
}

std::string master_text(const AppSpec& app, const ResourceTypes& types) {
  const std::optional<Request>& master = app.submission.master;
  if (!master) return "none";
  YamlPairs pairs;
  pairs.size(master->size, types);
  if (master->label) pairs.add("label", yaml_text(*master->label));
  pairs.time_unless("startup", app.master_startup);
  pairs.time_unless("linger", app.master_linger);
  pairs.time_unless("duration", app.master_duration);
  pairs.flag("keep-containers", app.submission.keeps_containers);
  return pairs.in_braces();
}

void add_training(const AppSpec& app, YamlPairs& pairs) {
  std::int64_t members = 0;
  for (const StageSpec& stage : app.stages) members += stage.after.empty() && !stage.elastic ? stage.count : 0;
  pairs.flag("gang", app.submission.gang_size > 0);
  if (app.submission.gang_size > 0) pairs.number_unless("min-available", app.submission.gang_size, members);
  pairs.flag("rendezvous", app.rendezvous);
  pairs.time_unless("checkpoint", app.checkpoint);
  pairs.time_unless("restart-cost", app.restart_cost);
  pairs.text_unless("framework", app.framework);
  pairs.number_unless("port", app.port);
}

void write_app(std::ostream& out, const AppSpec& app, const ResourceTypes& types) {
  const Submission& submission = app.submission;
  YamlPairs pairs;
  pairs.text_unless("name", submission.name);
  pairs.text_unless("queue", submission.queue, "default");
  pairs.text_unless("user", submission.user, "user");
  pairs.time_unless("submit", app.submit);
  pairs.flag("running", app.running);
  if (submission.priority) pairs.add("priority", std::to_string(*submission.priority));
  if (submission.label) pairs.add("label", yaml_text(*submission.label));
  if (app.deadline) pairs.add("deadline", spell_time(*app.deadline));
  add_training(app, pairs);
  YamlPairs recorded;
  recorded.time_unless("start", app.recorded.start.value_or(-1), -1);
  recorded.time_unless("end", app.recorded.end.value_or(-1), -1);
  if (!recorded.empty()) pairs.add("recorded", recorded.in_braces());
  pairs.add("am", master_text(app, types));

  if (app.stages.size() == 1 && !submission.master) {
    pairs.add("stages", "[" + stage_text(app.stages.front(), app, types) + "]");
    out << "  - " << pairs.in_braces() << '\n';
    return;
  }
  out << "  - " << pairs.joined("\n    ") << (app.stages.empty() ? "\n" : "\n    stages:\n");
  for (const StageSpec& stage : app.stages) out << "      - " << stage_text(stage, app, types) << '\n';
}

/// A comment has no escapes, so it keeps to printable ASCII.
std::string comment_text(std::string text) {
  for (char& letter : text) {
    if (letter < ' ' || letter > '~') letter = '?';
  }
  return text;
}

}  // namespace

void write_scenario(std::ostream& out, const ScenarioDraft& draft) {
  const Scenario& scenario = draft.scenario;
  for (const std::string& comment : draft.comments) out << "# " << comment_text(comment) << '\n';
  out << "version: 1\n";
  write_cluster(out, scenario);
  write_scheduler(out, draft);
  write_events(out, scenario);
  out << (scenario.workload->size() == 0 ? "apps: []\n" : "apps:\n");
  for (std::uint32_t index = 0; index < scenario.workload->size(); ++index) {
    write_app(out, scenario.workload->app(index), scenario.types);
  }
}

}  // namespace fairway
