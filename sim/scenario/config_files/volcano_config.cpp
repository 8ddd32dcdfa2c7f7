#include "sim/scenario/config_files/volcano_config.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "scheduler/base/quantities.h"
#include "scheduler/config/settings/keys.h"
#include "scheduler/volcano/config/conf.h"
#include "sim/io/documents/yaml_reader.h"
#include "sim/io/text/kubernetes_quantity.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr std::string_view kConfKeys[] = {"period", "actions", "tiers", "configurations", "metrics"};

/// Returns the plugin's name.
std::string read_plugin(const YamlNode& plugin, const Warn& warn, Properties& properties) {
  std::string name = plugin.require("name", "a plugin").name();
  const auto set = [&](const YamlField& field, std::string value) {
    const std::string key = volcano::option_key(name, field.key);
    if (look_up_key(key, volcano::settings_table())) return properties.set(key, std::move(value), field.origin());
    if (warn)
      warn({field.origin(), fmt::format("{} of the plugin {} is not modelled, so a real cluster may decide otherwise",
                                        field.key, name)});
  };
  // The installer's conf turns this off, and the table of settings follows it. Volcano itself has it on.
  if (name == "gang" || name == "drf")
    properties.set(volcano::option_key(name, "enablePreemptable"), "true", plugin.origin());
  for (const YamlField& field : plugin.fields) {
    if (field.key == "name" || field.value->is_null()) continue;
    if (field.key != "arguments") {
      set(field, field.flag() ? "true" : "false");
      continue;
    }
    for (const YamlField& argument : field.fields()) set(argument, std::string{argument.value->text});
  }
  return name;
}

void read_queue_amounts(const YamlField* field, std::string_view name, Properties& fields) {
  if (field == nullptr) return;
  for (const YamlField& amount : field->fields()) {
    const Nanos nanos = parse_quantity(amount.text()).value_or(-1);
    if (nanos < 0) amount.fail_expecting("a quantity such as 500m or 16Gi");
    const double count = static_cast<double>(nanos) / kNanosPerUnit;
    const std::string_view resource = amount.key == "cpu"           ? "vcores"
                                      : is_gpu_resource(amount.key) ? "gpus"
                                                                    : amount.key;
    const std::string value = resource == "memory"
                                  ? spell_memory(std::llround(std::ceil(count / volcano::kBytesPerMib)))
                                  : spell_number(count);
    fields.set(fmt::format("{}.{}", name, resource), value, amount.origin());
  }
}

void read_config_document(const YamlNode& node, const Warn& warn, VolcanoQueues& queues, Properties& properties) {
  const YamlField* kind = node.find("kind");
  if (const YamlField* items = node.find("items")) {
    for (const YamlNode* item : items->items()) read_config_document(*item, warn, queues, properties);
  } else if (kind == nullptr) {
    if (!node.is_null()) properties.override_with(read_volcano_conf(node, warn));
  } else if (kind->text() == "Queue") {
    queues.add(node);
  } else if (const std::optional<Properties> conf = read_volcano_config_map(node, warn)) {
    properties.override_with(*conf);
  }
}

}  // namespace

Properties read_volcano_conf(const YamlNode& map, const Warn& warn) {
  map.check_keys("Volcano's conf", kConfKeys);
  Properties properties;
  if (const YamlField* period = map.find("period"))
    properties.set(volcano::kPeriodKey, std::string{period->text()}, period->origin());
  if (const YamlField* actions = map.find("actions")) {
    const std::vector<std::string> names = actions->value->is_list() ? actions->names() : split_list(actions->text());
    properties.set(volcano::kActionsKey, fmt::format("{}", fmt::join(names, ", ")), actions->origin());
  }
  if (const YamlField* tiers = map.find("tiers")) {
    std::vector<std::string> lists;
    for (const YamlNode* tier : tiers->items()) {
      std::vector<std::string> names;
      for (const YamlNode* plugin : tier->require("plugins", "a tier").items())
        names.push_back(read_plugin(*plugin, warn, properties));
      lists.push_back(fmt::format("{}", fmt::join(names, ", ")));
    }
    properties.set(volcano::kTiersKey, fmt::format("{}", fmt::join(lists, "; ")), tiers->origin());
  }
  if (const YamlField* field = map.find("configurations"); field != nullptr && warn) {
    warn({field->origin(), "the arguments of actions are not modelled, so a real cluster may decide otherwise"});
  }
  return properties;
}

void VolcanoQueues::add(const YamlNode& object) {
  Queue queue{object.require("metadata", "a Queue").value->require("name", "a Queue's metadata").name(),
              "root",
              {},
              object.origin()};
  if (queue.name == "root") return;
  if (const YamlField* spec = object.find("spec")) {
    const YamlNode& fields = *spec->value;
    if (const YamlField* parent = fields.find("parent"); parent != nullptr && !parent->text().empty())
      queue.parent = parent->name();
    for (const char* name : {"weight", "priority", "reclaimable"}) {
      if (const YamlField* field = fields.find(name))
        queue.fields.set(name, std::string{field->text()}, field->origin());
    }
    for (const char* name : {"deserved", "capability"}) read_queue_amounts(fields.find(name), name, queue.fields);
    if (const YamlField* field = fields.find("guarantee"))
      read_queue_amounts(field->value->find("resource"), "guarantee", queue.fields);
  }
  const YamlField* status = object.find("status");
  if (const YamlField* state = status != nullptr ? status->value->find("state") : nullptr;
      state != nullptr && state->text().starts_with("Clos")) {
    queue.fields.set("state", "Closed", state->origin());
  }
  std::erase_if(queues_, [&](const Queue& earlier) { return earlier.name == queue.name; });
  queues_.push_back(std::move(queue));
}

Properties VolcanoQueues::properties() const {
  std::multimap<std::string_view, const Queue*> by_parent;
  for (const Queue& queue : queues_) by_parent.emplace(queue.parent, &queue);
  Properties properties;
  std::vector<std::pair<std::string_view, std::string>> parents{{"root", "root"}};
  while (!parents.empty()) {
    const auto [name, path] = parents.back();
    parents.pop_back();
    std::vector<std::string_view> names;
    for (auto child = by_parent.lower_bound(name); child != by_parent.end() && child->first == name;
         child = by_parent.erase(child)) {
      const Queue& queue = *child->second;
      // A dot would part the path.
      if (queue.name.find('.') != std::string::npos)
        throw InputError{queue.origin, fmt::format("the queue name {} has a dot", quote(queue.name)), "Rename it."};
      names.push_back(queue.name);
      parents.emplace_back(queue.name, fmt::format("{}.{}", path, queue.name));
      for (const auto& [field, property] : queue.fields.entries())
        properties.set(queue_key(parents.back().second, field), property.value, property.origin);
    }
    if (!names.empty())
      properties.set(queue_key(path, "queues"), fmt::format("{}", fmt::join(names, ",")), queues_.front().origin);
  }
  if (by_parent.empty()) return properties;
  const Queue& orphan = *by_parent.begin()->second;
  throw InputError{
      orphan.origin,
      fmt::format("the parent {} of queue {} is no queue below root", quote(orphan.parent), quote(orphan.name)),
      "Also give its Queue object."};
}

std::optional<Properties> read_volcano_config_map(const YamlNode& object, const Warn& warn) {
  const YamlField* data = object.find("data");
  const YamlField* conf = data != nullptr ? data->value->find("volcano-scheduler.conf") : nullptr;
  if (conf == nullptr) return std::nullopt;
  // The empty lines make a message name the line of the outer file.
  std::istringstream text{std::string(conf->line, '\n').append(conf->text())};
  YamlReader reader{text, *object.file};
  const YamlNode* map = reader.next_document();
  return map == nullptr ? Properties{} : read_volcano_conf(*map, warn);
}

bool is_volcano_config(std::string_view head) {
  const std::string text = "\n" + std::string{head};
  const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  return has("\ntiers:") || has("\nactions:") || has("volcano-scheduler.conf\":") || has("volcano-scheduler.conf:") ||
         has("scheduling.volcano.sh/v1");
}

std::vector<ConfigEntry> parse_volcano_config(const std::string& text, const std::string& path, const Warn& warn) {
  std::istringstream input{text};
  YamlReader reader{input, path};
  VolcanoQueues queues;
  Properties properties;
  while (const YamlNode* document = reader.next_document()) read_config_document(*document, warn, queues, properties);
  properties.override_with(queues.properties());
  std::vector<ConfigEntry> entries;
  for (const auto& [key, property] : properties.entries())
    entries.push_back({.key = key, .value = property.value, .origin = property.origin});
  return entries;
}

}  // namespace fairway
