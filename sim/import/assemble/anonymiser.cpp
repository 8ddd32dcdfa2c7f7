#include "sim/import/assemble/anonymiser.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "scheduler/config/properties/java_text.h"
#include "sim/io/text/text.h"
#include "sim/scenario/workload/packed_workload.h"

namespace fairway {
namespace {

/// Gives each name a number, in the order of meeting. Names that mean the same everywhere stay.
class Aliases {
 public:
  Aliases(std::string prefix, std::set<std::string> kept) : prefix_{std::move(prefix)}, kept_{std::move(kept)} {}

  std::string operator()(const std::string& name) {
    if (name.empty() || kept_.contains(name)) return name;
    return fmt::format("{}{}", prefix_, numbers_.try_emplace(name, numbers_.size() + 1).first->second);
  }
  /// Each part of a list or a path.
  std::string parts(const std::string& text, const std::string& separator) {
    std::string result;
    for (const std::string& part : split_list(text, separator))
      result += (result.empty() ? "" : separator) + (*this)(part);
    return result.empty() ? text : result;
  }

 private:
  std::string prefix_;
  std::set<std::string> kept_;
  std::map<std::string, std::size_t> numbers_;
};

/// The settings of a queue that name nobody, by how their keys start. Anything else might, so it is dropped.
constexpr std::string_view kHarmlessQueueKeys[] = {"capacity",
                                                   "maximum-",
                                                   "minimum-user-limit-percent",
                                                   "user-limit-factor",
                                                   "state",
                                                   "ordering-policy",
                                                   "priority",
                                                   "weight",
                                                   "max-parallel-apps",
                                                   "default-application-",
                                                   "disable_preemption",
                                                   "intra-queue-preemption.",
                                                   "auto-create-child-queue.",
                                                   "auto-queue-creation-v2.",
                                                   "leaf-queue-template.",
                                                   "allow-zero-capacity-sum"};
constexpr std::string_view kRevealingWords[] = {"acl",       "mapping", "user-settings", "capacity.user.",
                                                "partition", "label"};

class Anonymiser {
 public:
  explicit Anonymiser(ImportNotes& notes) : notes_{notes} {}

  void disguise(QueueOutline& queue, bool is_root) {
    queue.name = queues_(queue.name);
    const std::string root_prefix = queue_key("root", "");
    for (auto& [key, value] : std::exchange(queue.settings, {})) {
      const std::string prefix = is_root ? root_prefix : "";
      std::string own_key = key.starts_with(prefix) ? key.substr(prefix.size()) : "";
      if (own_key.empty() ? !is_revealing(key, value) : disguise_setting(own_key, value)) {
        queue.settings[own_key.empty() ? key : prefix + own_key] = value;
      } else {
        notes_.skipped("setting", "that may name people or places, such as ACLs, mappings and user weights");
      }
    }
    for (QueueOutline& child : queue.children) disguise(child, false);
  }

  void disguise(Scenario& scenario) {
    for_each_node(scenario, [&](NodeSpec& node) {
      node.name = nodes_(node.name);
      node.group.clear();
      node.rack = racks_(node.rack);
      node.label = labels_(node.label);
    });
    for (ScenarioEvent& event : scenario.events) {
      for (std::string& name : event.remove_nodes) name = nodes_(name);
    }
    for (std::string& label : scenario.shared_labels) label = labels_(label);
    auto apps = std::make_shared<PackedWorkload>();
    for (std::uint32_t index = 0; index < scenario.workload->size(); ++index) {
      AppSpec app = scenario.workload->app(index);
      app.submission.name = fmt::format("app{}", index + 1);
      disguise(app);
      apps->add(app);
    }
    scenario.workload = apps;
  }

 private:
  static bool is_revealing(const std::string& key, const std::string& value) {
    const auto is_in_key = [&](std::string_view word) { return key.find(word) != std::string::npos; };
    const std::string word = lower_case(java::trim(value));
    const bool is_plain = java::parse_double(word) || word == "true" || word == "false" ||
                          word.starts_with("org.apache.") || key.starts_with("yarn.resource-types") ||
                          key.ends_with("order-policy");
    return std::ranges::any_of(kRevealingWords, is_in_key) || !is_plain;
  }

  /// False if it must go.
  bool disguise_setting(std::string& key, std::string& value) {
    constexpr std::string_view kOfLabel = "accessible-node-labels.";
    if (key == "accessible-node-labels" || key == "default-node-label-expression") {
      value = labels_.parts(value, ",");
      return true;
    }
    if (key.starts_with(kOfLabel)) {
      const std::size_t length = key.rfind('.') - kOfLabel.size();
      key.replace(kOfLabel.size(), length, labels_(key.substr(kOfLabel.size(), length)));
      return true;
    }
    const auto is_in_key = [&](std::string_view word) { return key.find(word) != std::string::npos; };
    return std::ranges::any_of(kHarmlessQueueKeys, [&](std::string_view start) { return key.starts_with(start); }) &&
           std::ranges::none_of(kRevealingWords, is_in_key);
  }

  void disguise(Request& request) {
    if (request.label) request.label = labels_(*request.label);
    for (std::string& rack : request.racks) rack = racks_(rack);
    for (std::string& node : request.nodes) node = nodes_(node);
  }

  void disguise(AppSpec& app) {
    Submission& submission = app.submission;
    submission.queue = queues_.parts(submission.queue, ".");
    submission.user = users_(submission.user);
    if (submission.label) submission.label = labels_(*submission.label);
    if (submission.master) disguise(*submission.master);
    // Frameworks give these names a meaning.
    Aliases stages{"stage",
                   {"tasks", "map", "reduce", "executors", "master", "worker", "chief", "ps", "evaluator", "launcher"}};
    for (StageSpec& stage : app.stages) {
      stage.name = stages(stage.name);
      disguise(stage.request);
    }
  }

  ImportNotes& notes_;
  Aliases queues_{"queue", {"root", "default"}};
  Aliases users_{"user", {"user"}};
  Aliases nodes_{"node", {}};
  Aliases racks_{"rack", {"default-rack"}};
  Aliases labels_{"label", {"*"}};
};

}  // namespace

void anonymise(ScenarioDraft& draft, ImportNotes& notes) {
  Anonymiser anonymiser{notes};
  anonymiser.disguise(draft.config, true);
  anonymiser.disguise(draft.scenario);
}

}  // namespace fairway
