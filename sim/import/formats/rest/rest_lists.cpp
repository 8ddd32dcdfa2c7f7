// The ResourceManager's `/apps` and `/nodes`.

#include <algorithm>
#include <map>

#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/formats/rest/app_totals.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {
namespace {

/// Visits the records of `{"PLURAL": {"SINGULAR": […]}}`, or the one of `{"SINGULAR": {…}}`.
void read_records(InputFile& file, std::string_view plural, std::string_view singular,
                  const std::function<void(const YamlNode&)>& visit) {
  const auto on_reply = [&](const YamlNode& reply) {
    const bool is_list = std::ranges::count(reply.fields, plural, &YamlField::key) > 0;
    if (!is_list && reply.find(singular) == nullptr) reply.fail("this reply has no '" + std::string{plural} + "'");
    for (const YamlNode* record : items_at(is_list ? child_at(reply, plural) : reply, singular)) visit(*record);
  };
  JsonReader{on_reply, {singular}, [&](std::string_view, const YamlNode& record) { visit(record); }}.read(file);
}

class AppsImporter final : public Importer {
 public:
  explicit AppsImporter(Findings& findings) : findings_{findings}, totals_{findings} {}
  void read(InputFile& file) override {
    read_records(file, "apps", "app",
                 [&](const YamlNode& app) { findings_.bad_records.attempt("app", [&] { totals_.add(app); }); });
  }

 private:
  Findings& findings_;
  AppTotals totals_;
};

class NodesImporter final : public Importer {
 public:
  explicit NodesImporter(Findings& findings) : findings_{findings} {}
  void read(InputFile& file) override {
    ids_by_host_.clear();
    read_records(file, "nodes", "node", [&](const YamlNode& node) { add(node); });
  }

 private:
  /// An overcommitted node has a negative amount available.
  static std::int64_t total(const YamlNode& record, std::string_view used, std::string_view available,
                            std::int64_t most) {
    const std::int64_t sum =
        record.require(used, "a node").whole(0, most / 2) + record.require(available, "a node").whole(-most, most / 2);
    return std::max<std::int64_t>(sum, 0);
  }

  void add_other_types(const YamlNode& record, NodeSpec& node) {
    for (const std::string_view part : {"usedResource", "availableResource"}) {
      for (const YamlNode* entry :
           items_at(child_at(child_at(record, part), "resourceInformations"), "resourceInformation")) {
        const std::string name = entry->require("name", "a resource").name();
        if (name == "memory-mb" || name == "vcores") continue;
        const std::size_t type = SizeReader{findings_.types}.declare(name, entry->origin());
        node.size[type] += whole_at(*entry, "value", type == kGpus ? kMostCores / 2 : 500'000'000'000).value_or(0) *
                           findings_.types.scale(type);
      }
    }
    // Some vendors report GPUs beside memory and vcores.
    const std::int64_t gpus = whole_at(record, "usedGPUs", kMostCores / 2).value_or(0) +
                              whole_at(record, "availableGPUs", kMostCores / 2).value_or(0);
    if (gpus == 0 || node.size.gpus() > 0) return;
    findings_.types.declare(ResourceTypes::kGpuName);
    node.size[kGpus] = size_of(0, 0, gpus).gpus();
  }

  void add(const YamlNode& record) {
    const std::string id = record.require("id", "a node").name();
    constexpr std::string_view kStates[] = {"RUNNING",        "NEW",  "UNHEALTHY", "DECOMMISSIONING",
                                            "DECOMMISSIONED", "LOST", "REBOOTED",  "SHUTDOWN"};
    const YamlField* stated = record.find("state");
    const std::string_view state = stated == nullptr ? "RUNNING" : stated->one_of(kStates);
    if (state != "RUNNING" && state != "NEW") {
      return findings_.notes.skipped("node", "in state " + quote(state));
    }
    NodeSpec node{name_at(record, "nodeHostName", id)};
    if (ids_by_host_.try_emplace(node.name, id).first->second != id) node.name = id;
    const bool has_vcores = record.find("availableVirtualCores") != nullptr;
    if (!has_vcores) findings_.notes.assumed("node", "without vcores: 8, Hadoop's default");
    node.size = size_of(total(record, "usedMemoryMB", "availMemoryMB", kMostMemoryMib),
                        has_vcores ? total(record, "usedVirtualCores", "availableVirtualCores", kMostCores) : 8);
    add_other_types(record, node);
    const std::string rack = name_at(record, "rack");
    if (rack.size() > 1) node.rack = rack.substr(rack.starts_with('/') ? 1 : 0);
    if (const auto* labels = record.find("nodeLabels"); labels != nullptr && !labels->items().empty()) {
      node.label = labels->names().front();
      findings_.notes.assumed("a label is exclusive unless the records show otherwise (see 'shared-labels')");
    }
    findings_.notes.read("node", "");
    findings_.nodes.push_back(std::move(node));
  }

  Findings& findings_;
  std::map<std::string, std::string> ids_by_host_;
};

/// Whether the JSON's first key is one of these.
bool starts_with_key(std::string_view head, std::string_view plural, std::string_view singular) {
  const std::string_view start = head.substr(0, head.find(':'));
  return has_json_key(start, plural) || has_json_key(start, singular);
}

}  // namespace

Format rest_apps_format() {
  return {
      "rest-apps",
      "the ResourceManager's /apps",
      [](std::string_view head) { return starts_with_key(head, "apps", "app") || has_json_key(head, "startedTime"); },
      make_importer<AppsImporter>,
      nullptr,
      true};
}

Format rest_nodes_format() {
  return {"rest-nodes", "the ResourceManager's /nodes",
          [](std::string_view head) {
            return has_json_key(head, "nodeHostName") || has_json_key(head, "availMemoryMB") ||
                   (starts_with_key(head, "nodes", "node") && !has_json_key(head, "rack"));
          },
          make_importer<NodesImporter>};
}

}  // namespace fairway
