#include "sim/import/generate/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scheduler/base/quantities.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/policies.h"
#include "sim/import/assemble/admission.h"
#include "sim/import/assemble/cluster_choice.h"
#include "sim/import/assemble/config_choice.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/app_reader.h"
#include "sim/scenario/workload/lone_run.h"

namespace fairway {
namespace {

constexpr double kDay = 86'400'000;
constexpr Millis kUsualCheckpoint = 1'800'000;
constexpr double kMostFailures = 100'000;

/// A queue that takes apps.
struct Target {
  std::string name;
  std::string short_name;
  Resources largest;  ///< Container.
  std::int64_t most_gpus = 0;
  std::vector<std::string> users;  ///< Those whom its ACLs name, if they keep others out.
};

std::vector<AppKind> usual_mix(const Resources& largest_node) {
  std::vector<AppKind> mix(2);
  mix[0].name = "batch";
  mix[0].share = 7;
  mix[1] = {.name = "spark",
            .share = 3,
            .style = AppKind::Style::kElastic,
            .count = Spread::heavy_tailed(4, 20, 100),
            .duration = Spread::heavy_tailed(300'000, 1'800'000, 14'400'000),
            .memory = {{4096, 8192}},
            .vcores = {{1, 2}}};
  if (largest_node.gpus() > 0) {
    mix.push_back({.name = "train",
                   .share = 0.3,
                   .style = AppKind::Style::kGang,
                   .count = {{1, 1, 2, 4}},
                   .duration = Spread::heavy_tailed(900'000, 7'200'000, 43'200'000),
                   .memory = {{8192}},
                   .vcores = {{2}},
                   .gpus = {{1}},
                   .checkpoint = 600'000});
  }
  return mix;
}

class Generator {
 public:
  Generator(const LoadDescription& load, Findings& findings)
      : load_{load}, mix_{load.mix}, findings_{findings}, draws_{load.seed} {}

  void generate() {
    for (const AppKind& kind : mix_) {
      if (std::ranges::max(kind.gpus.values) > 0) findings_.types.declare(ResourceTypes::kGpuName);
    }
    settle_nodes();
    if (mix_.empty()) {
      mix_ = usual_mix(largest_node_);
      findings_.notes.assumed("a usual mix of batch and Spark apps, spread over the queues by their guarantees");
    }
    for (const AppKind& kind : mix_) shares_.push_back(kind.share);
    find_targets();
    add_apps(load_.apps_per_hour ? *load_.apps_per_hour * 24 / kDay : rate_for_load());
    if (load_.failure_every) add_failures(static_cast<double>(*load_.failure_every));
  }

 private:
  void settle_nodes() {
    std::vector<NodeSpec>& nodes = findings_.nodes;
    if (nodes.empty()) nodes = findings_.guessed_nodes;
    if (nodes.empty()) {
      const bool has_gpus =
          std::ranges::any_of(mix_, [](const AppKind& kind) { return std::ranges::max(kind.gpus.values) > 0; });
      const Resources size = size_of(128 << 10, 32, has_gpus ? 8 : 0);
      add_node_group({.group = "node", .size = size}, 20, nodes);
      for (const std::string& label : labels_in(merged_settings(findings_))) {
        add_node_group({.group = "label-" + label, .size = size, .label = label}, 4, nodes);
      }
      findings_.notes.assumed(fmt::format("{} of {}: no file lists the nodes", count_of(std::ssize(nodes), "node"),
                                          findings_.types.describe(size)));
    }
    for (const NodeSpec& node : nodes) {
      total_ += node.size;
      largest_node_ = each_max(largest_node_, node.size);
    }
  }

  void find_targets() {
    Properties settings = merged_settings(findings_);
    // A real config that names no calculator gets Hadoop's.
    const bool counts_memory_alone = lists_queues(settings) && !findings_.has_own_config && total_.gpus() == 0 &&
                                     settings.find(fmt::format("{}resource-calculator", kCapacityPrefix)) == nullptr;
    if (!lists_queues(settings)) {
      list_queue(settings, "root.default");
      settings.set(queue_key("root.default", "capacity"), "100");
    }
    if (!policy_named(findings_.policy).has_user_limits) return find_weighted_targets(settings, "root", 1);
    const QueueTree tree = resolve_queues(settings, Scenario{.types = findings_.types, .nodes = findings_.nodes});
    counts_all_types_ = !counts_memory_alone && tree.scheduler().calculator.is_dominant();
    for (const QueueConfig& queue : tree.queues()) {
      if (!queue.is_leaf || queue.state != QueueState::kRunning) continue;
      const QueueShare& share = queue.shares[partition_of(queue.default_label.value_or(""))];
      const Resources& limit = queue.maximum_allocation;
      Resources largest = each_min(largest_node_, size_of(limit.memory_mib(), limit.vcores()));
      largest[kGpus] = largest_node_.gpus();
      add_target({tree.is_ambiguous(queue.name) ? queue.path : queue.name, queue.name, largest,
                  share.guaranteed.gpus() * ResourceTypes::kFractionScale, named_submitters(tree, queue)},
                 static_cast<double>(share.guaranteed.memory_mib()));
    }
    if (targets_.empty())
      throw InputError{
          {}, "the config has no running leaf queue to submit apps to", "Name the queues in a description's 'mix'."};
    if (std::ranges::max(guarantees_) == 0) std::ranges::fill(guarantees_, 1);
  }

  /// For a policy whose queues are not Hadoop's to resolve.
  void find_weighted_targets(const Properties& settings, const std::string& path, double share) {
    const Property* listed = settings.find(queue_key(path, "queues"));
    if (listed == nullptr) {
      const auto gpus = static_cast<std::int64_t>(share * static_cast<double>(total_.gpus()));
      return add_target({path, std::string{last_part_of(path)}, largest_node_, gpus}, share);
    }
    std::vector<std::pair<std::string, double>> children;
    double sum = 0;
    for (const std::string& name : split_list(listed->value)) {
      const std::string child = fmt::format("{}.{}", path, name);
      const Property* weight = settings.find(queue_key(child, "weight"));
      if (weight == nullptr) weight = settings.find(queue_key(child, "capacity"));
      const std::string text = weight == nullptr ? "" : weight->value.substr(0, weight->value.find('w'));
      sum += children.emplace_back(child, std::max(parse_number(text).value_or(1), 1e-6)).second;
    }
    for (const auto& [child, weight] : children) find_weighted_targets(settings, child, share * weight / sum);
  }

  /// Partitions are numbered in the order in which the nodes bring their labels.
  [[nodiscard]] std::size_t partition_of(const std::string& label) const {
    std::vector<std::string> labels{""};
    for (const NodeSpec& node : findings_.nodes) {
      if (std::ranges::count(labels, node.label) == 0) labels.push_back(node.label);
    }
    return static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin()) % labels.size();
  }

  void add_target(Target target, double guarantee) {
    targets_.push_back(std::move(target));
    guarantees_.push_back(guarantee);
  }

  static StageSpec draw_stage(const AppKind& kind, Draws& draws) {
    const auto whole = [&](const Spread& spread, double least, double most) {
      return std::llround(std::clamp(spread.draw(draws), least, most));
    };
    StageSpec stage;
    stage.count = static_cast<int>(whole(kind.count, 1, 1e8));
    stage.duration = whole(kind.duration, 1, 1e12);
    if (kind.duration.sigma > 0) stage.duration = (stage.duration + 999) / 1000 * 1000;
    const std::int64_t memory = whole(kind.memory, 1, 1e9);
    const std::int64_t vcores = whole(kind.vcores, 1, 1e6);
    stage.request.size =
        size_of(kind.memory.sigma > 0 ? (memory + 1023) / 1024 * 1024 : memory, vcores, whole(kind.gpus, 0, 1e6));
    return stage;
  }

  AppSpec draw_app(Draws& draws, std::uint32_t number) const {
    const AppKind& kind = mix_[draws.weighted(shares_)];
    const Target& target = targets_[draws.weighted(guarantees_)];
    AppSpec app{{fmt::format("{}-{}", kind.name, number), kind.queue.empty() ? target.name : kind.queue}};
    Submission& submission = app.submission;
    // A few users submit most of the apps.
    const std::vector<std::string>& users = kind.users.empty() && kind.queue.empty() ? target.users : kind.users;
    const auto user =
        static_cast<std::size_t>(std::pow(draws.uniform(), 2) * static_cast<double>(users.empty() ? 4 : users.size()));
    submission.user = users.empty()
                          ? fmt::format("{}-user{}", kind.queue.empty() ? target.short_name : kind.name, user + 1)
                          : users[user];
    submission.priority = kind.priority;
    submission.label = kind.label;
    submission.master = master_of(1024);
    app.checkpoint = kind.checkpoint;

    StageSpec& stage = app.stages.emplace_back(draw_stage(kind, draws));
    stage.request.size = each_min(stage.request.size, load_.mix.empty() ? target.largest : largest_node_);
    if (kind.style == AppKind::Style::kElastic) {
      stage.name = "executors";
      make_elastic(stage, 1);
    } else if (kind.style == AppKind::Style::kGang) {
      stage.name = "worker";
      const std::int64_t room = load_.mix.empty() ? target.most_gpus : total_.gpus();
      if (const std::int64_t gpus = stage.request.size.gpus(); gpus > 0)
        stage.count = static_cast<int>(std::clamp<std::int64_t>(room / gpus, 1, stage.count));
      submission.gang_size = stage.count;
      app.rendezvous = stage.count > 1;
      app.restart_cost = kind.restart_cost;
      if (app.checkpoint == 0) app.checkpoint = kUsualCheckpoint;
    }
    return app;
  }

  /// Arrivals a millisecond, such that the scarcest resource is as busy as wanted.
  [[nodiscard]] double rate_for_load() const {
    constexpr int kSamples = 20'000;
    Draws draws{0};
    ResourceTime sum{};
    for (int sample = 0; sample < kSamples; ++sample) {
      const ResourceTime use = resource_time(draw_app(draws, 0));
      for (std::size_t type = 0; type < sum.size(); ++type) sum[type] += use[type];
    }
    double cluster_time = 0;
    for (std::size_t type = 0; type < (counts_all_types_ ? sum.size() : 1); ++type) {
      if (total_[type] > 0)
        cluster_time = std::max(cluster_time, sum[type] / kSamples / static_cast<double>(total_[type]));
    }
    return load_.load / cluster_time;
  }

  /// A Poisson process at the peak's rate, thinned to the rate of each time of day.
  void add_apps(double rate) {
    const auto span = static_cast<double>(load_.span);
    if (!(rate * span * (1 + load_.daily_swing) <= kMostApps)) {
      throw InputError{
          {}, fmt::format("this load has more than the limit of {} apps", kMostApps), "Lower its span or its rate."};
    }
    const double mean_gap = 1 / (rate * (1 + load_.daily_swing));
    double now = draws_.exponential(mean_gap);
    while (now < span) {
      const double level =
          1 + load_.daily_swing * std::cos(2 * std::numbers::pi * (now - static_cast<double>(load_.peak)) / kDay);
      if (draws_.uniform() * (1 + load_.daily_swing) < level) {
        AppSpec app = draw_app(draws_, findings_.apps.size());
        app.submit = static_cast<Millis>(now);
        findings_.add_app(app);
      }
      now += draws_.exponential(mean_gap);
    }
    if (findings_.apps.size() == 0)
      throw InputError{{}, "no app arrives within the span", "Raise the span or the load."};
  }

  void add_failures(double mean_gap) {
    const auto span = static_cast<double>(load_.span);
    if (span / mean_gap > kMostFailures)
      throw InputError{{}, fmt::format("this load has more than the limit of {} failures", kMostFailures)};
    Draws draws{~load_.seed};  // Their own, so that more apps do not move the failures.
    std::vector<Millis> back_at(findings_.nodes.size());
    for (Millis at = 0; (at += 1 + static_cast<Millis>(draws.exponential(mean_gap))) < load_.span;) {
      const auto index = static_cast<std::size_t>(draws.below(std::ssize(back_at)));
      if (back_at[index] >= at) continue;
      const NodeSpec& node = findings_.nodes[index];
      back_at[index] = at + load_.failure_lasts;
      findings_.events.push_back({at, {node.name}});
      if (load_.failure_lasts != kForever) findings_.events.push_back({back_at[index], {}, {node}});
    }
    std::ranges::stable_sort(findings_.events, {}, &ScenarioEvent::at);
  }

  const LoadDescription& load_;
  std::vector<AppKind> mix_;
  Findings& findings_;
  Draws draws_;
  std::vector<double> shares_;
  std::vector<Target> targets_;
  std::vector<double> guarantees_;
  Resources total_;
  Resources largest_node_;
  bool counts_all_types_ = true;
};

}  // namespace

void generate_load(const LoadDescription& load, Findings& findings) { Generator{load, findings}.generate(); }

}  // namespace fairway
