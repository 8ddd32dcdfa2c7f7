#include "tests/support/random_scenario.h"

#include <fmt/format.h>

#include <cstdlib>
#include <initializer_list>
#include <random>
#include <vector>

namespace fairway::testing {
namespace {

using Choices = std::initializer_list<const char*>;

// Each draw is a statement of its own, since compilers order a call's arguments differently.
class ScenarioWriter {
 public:
  ScenarioWriter(std::uint64_t seed, Hardship hardship) : random_{seed}, harsh_{hardship == Hardship::kAny} {}

  std::string write() {
    if (harsh_) text_ += "until: 5m\n";
    write_cluster();
    text_ += fmt::format("scheduler:\n  calculator: {}\n  queues:\n", dominant_ ? "dominant" : "memory");
    write_queues("q", "    ");
    write_properties();
    text_ += "apps:\n";
    for (int app = 0; app < apps_; ++app) write_app(app);
    if (chance(40)) write_events();
    return text_;
  }

 private:
  int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }
  bool chance(int percent) { return between(1, 100) <= percent; }
  std::string pick(Choices choices) { return choices.begin()[random_() % choices.size()]; }
  std::string any_leaf() { return leaves_[random_() % leaves_.size()]; }
  std::string any_node() { return fmt::format("{}-{}", between(0, 1) == 0 ? "big" : "small", 0); }

  /// Goes on with a mapping in flow style.
  void field(int percent, const char* key, Choices values) {
    if (chance(percent)) text_ += fmt::format(", {}: {}", key, pick(values));
  }
  /// Goes on with a mapping in block style.
  void line(int percent, const std::string& start, const char* key, Choices values) {
    if (chance(percent)) text_ += fmt::format("{}{}: {}\n", start, key, pick(values));
  }

  void write_cluster() {
    text_ += "cluster:\n";
    line(30, "  ", "heartbeat", {"700ms", "3s"});
    line(labels_ ? 50 : 0, "  ", "shared-labels", {"[x]"});
    text_ += fmt::format("  nodes:\n    - {{name: big, count: {}, rack: r1, vcores: 16", between(2, 3));
    field(100, "memory", {"16Gi", "22Gi"});
    field(gpus_ ? 100 : 0, "gpus", {"2", "4"});
    text_ += fmt::format("}}\n    - {{name: small, count: {}, rack: r2, memory: 8Gi", between(1, 3));
    field(100, "vcores", {"4", "8"});
    text_ += "}\n";
    if (labels_) text_ += "    - {name: labelled, count: 2, memory: 12Gi, vcores: 8, rack: r2, label: x}\n";
  }

  void write_queues(const std::string& stem, const std::string& indent) {
    const int count = between(2, 3);
    for (int child = 0, left = 100; child < count; ++child) {
      const int share = child == count - 1 ? left : between(15, 42);
      left -= share;
      const std::string name = stem + std::to_string(child);
      const std::string inside = indent + "  ";
      const char* unit = weights_ ? "w" : "";
      text_ += fmt::format("{}{}:\n{}capacity: {}{}\n", indent, name, inside, share, unit);
      if (labels_) text_ += fmt::format("{}accessible-node-labels.x.capacity: {}{}\n", inside, share, unit);
      line(harsh_ && share <= 50 ? 35 : 0, inside, "maximum-capacity", {"50", "70"});
      line(orders_ ? 40 : 0, inside, "priority", {"1", "2"});
      if (stem == "q" && chance(25)) {
        text_ += inside + "queues:\n";
        write_queues(name, inside + "  ");
      } else {
        leaves_.push_back(name);
        if (stem == "q") top_leaf_ = name;
        write_leaf(inside);
      }
    }
  }

  void write_leaf(const std::string& indent) {
    if (stingy_) {
      line(100, indent, "user-limit-factor", {"0.3", "0.6", "1"});
      line(70, indent, "maximum-am-resource-percent", {"0.1", "0.2"});
    } else {
      line(harsh_ ? 80 : 100, indent, "user-limit-factor", {"2", "10", "-1"});
    }
    line(40, indent, "minimum-user-limit-percent", {"25", "50"});
    line(orders_ ? 50 : 0, indent, "ordering-policy", {"fair"});
    line(orders_ ? 20 : 0, indent, "ordering-policy.fair.enable-size-based-weight", {"true"});
    line(harsh_ && orders_ ? 20 : 0, indent, "user-settings.u0.weight", {"0.5"});
    line(harsh_ ? 10 : 0, indent, "max-parallel-apps", {"1", "2"});
    line(harsh_ ? 10 : 0, indent, "maximum-application-lifetime", {"90"});
    line(harsh_ && labels_ ? 15 : 0, indent, "default-node-label-expression", {"x"});
  }

  void write_properties() {
    const std::string capacity = "    yarn.scheduler.capacity.";
    text_ += "  properties:\n    yarn.cluster.max-application-priority: 5\n";
    line(labels_ ? 100 : 0, capacity, "root.accessible-node-labels.x.capacity", {"100"});
    line(harsh_ ? 70 : 0, capacity, "maximum-am-resource-percent", {"0.3", "0.6"});
    line(20, capacity, "reservations-continue-look-all-nodes", {"false"});
    line(35, capacity, "per-node-heartbeat.maximum-offswitch-assignments", {"3", "100"});
    line(15, capacity, "per-node-heartbeat.maximum-container-assignments", {"2"});
    line(orders_ ? 50 : 0, capacity, "root.ordering-policy", {"priority-utilization"});
    line(locality_ ? 60 : 0, capacity, "node-locality-delay", {"0", "3", "10"});
    line(locality_ ? 40 : 0, capacity, "rack-locality-additional-delay", {"0", "5"});
    line(locality_ ? 30 : 0, capacity, "rack-locality-full-reset", {"false"});
    if (weights_ && !labels_ && chance(50)) {
      line(100, capacity, "root.auto-queue-creation-v2.enabled", {"true"});
      line(100, capacity, "root.auto-queue-creation-v2.leaf-template.capacity", {"20w"});
      leaves_.emplace_back("root.created");
    }
    if (!preemption_) return;
    const std::string monitor = "    yarn.resourcemanager.monitor.capacity.preemption.";
    text_ += "    yarn.resourcemanager.scheduler.monitor.enable: true\n";
    line(70, monitor, "max_wait_before_kill", {"0", "4000"});
    line(70, monitor, "total_preemption_per_round", {"0.3", "1"});
    line(70, monitor, "natural_termination_factor", {"0.5", "1"});
    if (!harsh_) return;  // The other kinds can take a task away for ever.
    line(40, monitor, "intra-queue-preemption.enabled", {"true"});
    line(25, monitor, "select_based_on_reserved_containers", {"true"});
    line(20, monitor, "preemption-to-balance-queue-after-satisfied.enabled", {"true"});
    line(15, capacity, "lazy-preemption-enabled", {"true"});
    line(30, capacity, "ordering-policy.priority-utilization.underutilized-preemption.enabled", {"true"});
  }

  void write_app(int index) {
    text_ += fmt::format("  - name: a{}\n    queue: {}\n", index, any_leaf());
    text_ += fmt::format("    user: u{}\n", between(0, stingy_ ? 5 : 2));
    text_ += fmt::format("    submit: {}ms\n", index == 0 ? 0 : between(0, 360) * 250);
    line(40, "    ", "am", {"none", "{memory: 2Gi}"});
    line(orders_ ? 50 : 0, "    ", "priority", {"1", "3"});
    text_ += "    stages:\n";
    for (int stage = 0, stages = between(1, 3); stage < stages; ++stage) {
      const bool is_greedy = preemption_ && index == 0 && stage == 0;
      text_ += fmt::format("      - {{name: s{}, count: {}", stage, is_greedy ? 40 : between(1, 10));
      text_ += fmt::format(", duration: {}", is_greedy ? 150 : between(2, 50));
      if (stage > 0 && chance(60)) text_ += fmt::format(", after: [s{}]", stage - 1);
      write_request();
      text_ += "}\n";
    }
  }

  void write_request() {
    field(85, "memory", {"1500", "2Gi", "3Gi", "4Gi", "6Gi"});
    field(30, "vcores", {"2", "3"});
    field(30, "priority", {"2", "10"});
    if (locality_ && chance(60)) {
      text_ += chance(60) ? fmt::format(", nodes: [{}]", any_node()) : ", racks: [r2]";
      field(harsh_ ? 20 : 0, "relax", {"false"});
    } else if (labels_ && chance(35)) {
      text_ += ", label: x";
    } else {
      field(gpus_ ? 30 : 0, "gpus", {"1", "2"});
    }
  }

  void write_events() {
    text_ += "events:\n";
    const auto event = [&](const std::string& action) {
      text_ += fmt::format("  - {{at: {}, {}}}\n", between(5, 150), action);
    };
    event("remove-node: " + any_node());
    if (chance(50)) event("add-node: {name: spare, memory: 16Gi, vcores: 8, rack: r1}");
    if (chance(50)) event(fmt::format("kill-app: a{}", between(0, apps_ - 1)));
    if (harsh_ && !top_leaf_.empty()) {
      const std::string change = pick({"state: STOPPED", "user-limit-factor: 0.5", "maximum-am-resource-percent: 1"});
      event(fmt::format("set: {{yarn.scheduler.capacity.root.{}.{}}}", top_leaf_, change));
    }
  }

  std::mt19937_64 random_;
  bool harsh_;
  bool dominant_ = chance(75);
  bool gpus_ = dominant_ && chance(50);
  bool labels_ = chance(35);
  bool locality_ = chance(35);
  bool orders_ = chance(40);
  bool weights_ = chance(20);
  bool preemption_ = chance(40);
  bool stingy_ = harsh_ && chance(30);  ///< Many users, most of them at their limits.
  int apps_ = stingy_ ? between(10, 18) : between(3, 8);
  std::vector<std::string> leaves_;
  std::string top_leaf_;
  std::string text_;
};

}  // namespace

std::string random_scenario(std::uint64_t seed, Hardship hardship) { return ScenarioWriter{seed, hardship}.write(); }

std::uint64_t seed_count(std::uint64_t usual) {
  const char* wanted = std::getenv("FAIRWAY_SEEDS");
  return wanted == nullptr ? usual : std::stoull(wanted);
}

}  // namespace fairway::testing
