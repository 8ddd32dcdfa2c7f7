#include "sim/import/assemble/scenario_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/io/documents/yaml_writer.h"

namespace fairway {
namespace {

constexpr std::size_t kWidestLine = 160;
constexpr YamlWriter::Layout kOneLine = YamlWriter::kOneLine;
constexpr YamlWriter::Layout kLines = YamlWriter::kLines;

/// How many of the first nodes are GROUP-0, GROUP-1 and so on, and alike.
std::size_t numbered_run(std::span<const NodeSpec> nodes) {
  const NodeSpec& first = nodes.front();
  std::size_t count = 0;
  for (const NodeSpec& node : nodes) {
    const bool is_alike = node.size == first.size && node.rack == first.rack && node.label == first.label &&
                          node.gpu_model == first.gpu_model && node.block == first.block;
    if (!is_alike || first.group.empty() || node.name != fmt::format("{}-{}", first.group, count)) break;
    ++count;
  }
  return count;
}

/// Writes the first nodes that make one group, and returns the others.
std::span<const NodeSpec> write_node_group(YamlWriter& yaml, std::span<const NodeSpec> nodes,
                                           const ResourceTypes& types) {
  const NodeSpec& node = nodes.front();
  const std::size_t count = numbered_run(nodes);
  yaml.open_map(kOneLine);
  yaml.text_unless("name", count == 0 ? node.name : node.group);
  yaml.number_unless("count", static_cast<std::int64_t>(count));
  yaml.size(node.size, types);
  yaml.text_unless("gpu-model", node.gpu_model);
  yaml.text_unless("rack", node.rack, NodeSpec{}.rack);
  yaml.text_unless("block", node.block);
  yaml.text_unless("label", node.label);
  yaml.close();
  return nodes.subspan(std::max<std::size_t>(count, 1));
}

void write_cluster(YamlWriter& yaml, const Scenario& scenario) {
  yaml.key("cluster").open_map();
  yaml.time_unless("heartbeat", scenario.heartbeat_ms, Scenario{}.heartbeat_ms);
  if (scenario.heartbeat_seed) yaml.key("heartbeat-seed").value(std::to_string(*scenario.heartbeat_seed));
  yaml.list("shared-labels", scenario.shared_labels);
  yaml.key("nodes").open_list();
  for (std::span nodes{scenario.nodes}; !nodes.empty();) nodes = write_node_group(yaml, nodes, scenario.types);
  yaml.close().close();
}

void write_settings(YamlWriter& yaml, const QueueOutline& queue) {
  const auto capacity = queue.settings.find("capacity");
  if (capacity != queue.settings.end()) yaml.key("capacity").value(capacity->second);
  for (const auto& [key, value] : queue.settings) {
    if (key != "capacity") yaml.key(key).value(value);
  }
}

bool fits_one_line(const QueueOutline& queue) {
  std::size_t width = 0;
  for (const auto& [key, value] : queue.settings) width += key.size() + value.size() + std::string_view{": , "}.size();
  return queue.children.empty() && width < kWidestLine;
}

void write_queues(YamlWriter& yaml, const QueueOutline& parent) {
  if (parent.children.empty()) return;
  yaml.key("queues").open_map();
  for (const QueueOutline& queue : parent.children) {
    yaml.key(queue.name).open_map(fits_one_line(queue) ? kOneLine : kLines);
    write_settings(yaml, queue);
    write_queues(yaml, queue);
    yaml.close();
  }
  yaml.close();
}

void write_scheduler(YamlWriter& yaml, const ScenarioDraft& draft) {
  yaml.key("scheduler").open_map();
  yaml.text_unless("policy", draft.scenario.policy);
  yaml.text_unless("placement", draft.scenario.placement);
  if (draft.names_release) yaml.key("release").text(draft.scenario.release.name());
  yaml.text_unless("scheduling", name_of(draft.scenario.scheduling),
                   draft.names_release ? "" : name_of(Scheduling::kHeartbeat));
  yaml.list("config", draft.config_files);
  write_queues(yaml, draft.config);
  if (!draft.config.settings.empty()) {
    write_settings(yaml.key("properties").open_map(), draft.config);
    yaml.close();
  }
  yaml.close();
}

void write_events(YamlWriter& yaml, const Scenario& scenario) {
  if (scenario.events.empty()) return;
  yaml.key("events").open_list();
  for (const ScenarioEvent& event : scenario.events) {
    const auto open_action = [&](std::string_view action) -> YamlWriter& {
      return yaml.open_map(kOneLine).key("at").time(event.at).key(action);
    };
    if (!event.remove_nodes.empty()) open_action("remove-node").texts(event.remove_nodes).close();
    for (std::span nodes{event.add_nodes}; !nodes.empty(); yaml.close()) {
      nodes = write_node_group(open_action("add-node"), nodes, scenario.types);
    }
  }
  yaml.close();
}

void write_stage(YamlWriter& yaml, const StageSpec& stage, const AppSpec& app, const ResourceTypes& types) {
  const Request& request = stage.request;
  yaml.open_map(kOneLine);
  yaml.text_unless("name", stage.name, "tasks");
  if (stage.elastic) {
    yaml.key("count").open_map().key("min").number(stage.elastic->min_count).key("max").number(stage.count).close();
    yaml.size(request.size, types);
    yaml.time_unless("work", stage.elastic->work);
    yaml.time_unless("task", stage.elastic->task, ElasticSpec{}.task);
    yaml.time_unless("idle-timeout", stage.elastic->idle_timeout, ElasticSpec{}.idle_timeout);
  } else {
    yaml.number_unless("count", stage.count, 1);
    yaml.size(request.size, types);
    yaml.time_unless("duration", stage.duration, stage.ends_with ? kForever : -1);
  }
  std::vector<std::string> after;
  after.reserve(stage.after.size());
  for (const StageIndex earlier : stage.after) after.push_back(app.stages[earlier].name);
  yaml.list("after", after);
  if (stage.ends_with) yaml.text_unless("ends-with", app.stages[*stage.ends_with].name);
  yaml.time_unless("delay", stage.delay);
  yaml.flag("reuse", stage.reuse);
  yaml.number_unless("priority", request.priority, 1);
  if (request.label) yaml.key("label").text(*request.label);
  yaml.list("racks", request.racks);
  yaml.list("nodes", request.nodes);
  if (!request.relax) yaml.key("relax").value("false");
  yaml.list("gpu-models", request.gpu_models);
  if (stage.spread_gpus) yaml.key("gpu-choice").text("spread");
  yaml.text_unless("role", stage.role);
  if (!stage.ports.empty()) {
    yaml.key("ports").open_list();
    for (const int port : stage.ports) yaml.number(port);
    yaml.close();
  }
  yaml.close();
}

void write_master(YamlWriter& yaml, const AppSpec& app, const ResourceTypes& types) {
  const std::optional<Request>& master = app.submission.master;
  if (!master) return yaml.text_unless("am", "none");
  yaml.key("am").open_map(kOneLine);
  yaml.size(master->size, types);
  if (master->label) yaml.key("label").text(*master->label);
  yaml.time_unless("startup", app.master_startup);
  yaml.time_unless("heartbeat", app.master_heartbeat);
  yaml.time_unless("linger", app.master_linger);
  yaml.time_unless("duration", app.master_duration);
  yaml.flag("keep-containers", app.submission.keeps_containers);
  yaml.close();
}

void write_training(YamlWriter& yaml, const AppSpec& app) {
  std::int64_t members = 0;
  for (const StageSpec& stage : app.stages) members += stage.after.empty() && !stage.elastic ? stage.count : 0;
  yaml.flag("gang", app.submission.gang_size > 0);
  if (app.submission.gang_size > 0) yaml.number_unless("min-available", app.submission.gang_size, members);
  yaml.flag("rendezvous", app.rendezvous);
  yaml.time_unless("checkpoint", app.checkpoint);
  yaml.time_unless("restart-cost", app.restart_cost);
  yaml.text_unless("framework", app.framework);
  yaml.number_unless("port", app.port);
}

void write_app(YamlWriter& yaml, const AppSpec& app, const ResourceTypes& types) {
  const Submission& submission = app.submission;
  yaml.open_map(app.stages.size() == 1 && !submission.master ? kOneLine : kLines);
  yaml.text_unless("name", submission.name);
  yaml.text_unless("queue", submission.queue, "default");
  yaml.text_unless("user", submission.user, "user");
  yaml.time_unless("submit", app.submit);
  yaml.flag("running", app.running);
  if (submission.priority) yaml.key("priority").number(*submission.priority);
  if (submission.label) yaml.key("label").text(*submission.label);
  if (app.deadline) yaml.key("deadline").time(*app.deadline);
  write_training(yaml, app);
  if (app.recorded.start || app.recorded.end) {
    yaml.key("recorded").open_map(kOneLine);
    yaml.time_unless("start", app.recorded.start.value_or(-1), -1);
    yaml.time_unless("end", app.recorded.end.value_or(-1), -1);
    yaml.close();
  }
  write_master(yaml, app, types);
  if (!app.stages.empty()) {
    yaml.key("stages").open_list();
    for (const StageSpec& stage : app.stages) write_stage(yaml, stage, app, types);
    yaml.close();
  }
  yaml.close();
}

void write_opening(YamlWriter& yaml, const ScenarioDraft& draft) {
  for (const std::string& comment : draft.comments) yaml.comment(comment);
  yaml.open_map().key("version").number(1);
  yaml.text_unless("replay-check", draft.scenario.replay_check);
}

void write_groups(YamlWriter& yaml, const UserGroups& by_user) {
  if (by_user.empty()) return;
  yaml.key("groups").open_map();
  for (const auto& [user, groups] : by_user) yaml.list(user, groups);
  yaml.close();
}

void write_apps(YamlWriter& yaml, const Scenario& scenario) {
  yaml.key("apps").open_list(scenario.workload->size() == 0 ? kOneLine : kLines);
  for (std::uint32_t index = 0; index < scenario.workload->size(); ++index) {
    write_app(yaml, scenario.workload->app(index), scenario.types);
  }
  yaml.close();
}

}  // namespace

void write_scenario(std::ostream& out, const ScenarioDraft& draft) {
  const Scenario& scenario = draft.scenario;
  YamlWriter yaml{out};
  write_opening(yaml, draft);
  write_groups(yaml, scenario.groups);
  write_cluster(yaml, scenario);
  write_scheduler(yaml, draft);
  write_events(yaml, scenario);
  write_apps(yaml, scenario);
  yaml.close();
}

void write_scenario_parts(const std::function<std::ostream&(const std::string&)>& open, const ScenarioDraft& draft,
                          const std::vector<std::string>& more_parts) {
  const Scenario& scenario = draft.scenario;
  std::vector<std::string> names{"cluster.yaml", "scheduler.yaml", "apps.yaml"};
  YamlWriter cluster{open(names[0])};
  write_cluster(cluster.open_map(), scenario);
  write_events(cluster, scenario);
  cluster.close();
  YamlWriter scheduler{open(names[1])};
  write_groups(scheduler.open_map(), scenario.groups);
  write_scheduler(scheduler, draft);
  scheduler.close();
  YamlWriter apps{open(names[2])};
  write_apps(apps.open_map(), scenario);
  apps.close();
  YamlWriter whole{open("scenario.yaml")};
  write_opening(whole, draft);
  names.insert(names.end(), more_parts.begin(), more_parts.end());
  whole.list("include", names);
  whole.close();
}

}  // namespace fairway
