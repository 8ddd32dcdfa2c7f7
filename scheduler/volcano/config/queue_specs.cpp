#include "scheduler/volcano/config/queue_specs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "scheduler/base/quantities.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/keys.h"

namespace fairway::volcano {
namespace {

constexpr double kMostWeight = 65'535;
constexpr std::size_t kDeepestQueue = 100;

Amounts read_amounts(const PropertyReader& queue, const std::string& field, const ResourceTypes& types,
                     const Warn& warn) {
  if (!queue.trimmed(field).empty()) queue.refuse(field, "it must be a map, as in {gpus: 8, vcores: 64, memory: 1Ti}");
  Amounts amounts;
  for (const std::string& resource : queue.names_after(field + ".")) {
    const std::string name = fmt::format("{}.{}", field, resource);
    const std::optional<std::size_t> dimension = dimension_named(resource, types);
    if (!dimension) {
      if (warn) warn({queue.origin(name), fmt::format("{} has no effect: no node or app has {}", name, resource)});
      continue;
    }
    const std::string text = queue.trimmed(name);
    const auto count =
        dimension == kMemory ? parse_memory_mib(text) : parse_scaled(text, dimension == kPods ? 1 : 1000);
    if (!count) queue.refuse(name, "it must be an amount that is not negative");
    amounts.state(*dimension, static_cast<double>(*count) * (dimension == kMemory ? kBytesPerMib : 1));
  }
  return amounts;
}

/// All but the weight, which Hadoop's queues come by otherwise.
void read_fields(const PropertyReader& queue, const ResourceTypes& types, const Warn& warn, QueueSpec& spec) {
  spec.priority = queue.int32("priority", 0);
  const std::string reclaimable = java::to_lower(queue.trimmed("reclaimable", "true"));
  if (reclaimable != "true" && reclaimable != "false") queue.refuse("reclaimable", "it must be true or false");
  spec.reclaimable = reclaimable == "true";
  spec.deserved = read_amounts(queue, "deserved", types, warn);
  spec.guarantee = read_amounts(queue, "guarantee", types, warn);
  spec.capability = read_amounts(queue, "capability", types, warn);
}

class QueueReader {
 public:
  QueueReader(const Properties& properties, const ResourceTypes& types, const Warn& warn)
      : properties_{properties}, types_{types}, warn_{warn} {}

  std::vector<QueueSpec> read() {
    specs_.push_back({.path = "root", .is_leaf = false, .reclaimable = false});
    read_children(kRootQueue, 0);
    if (!names_.contains("default")) read_queue("default", kRootQueue).is_implied = true;
    return std::move(specs_);
  }

 private:
  void read_children(QueueId parent, std::size_t depth) {
    const PropertyReader queue = PropertyReader::of_queue(properties_, specs_[parent].path);
    Amounts guaranteed;
    Amounts deserved;
    for (const std::string& name : queue.list("queues")) {
      if (depth == kDeepestQueue) queue.refuse("queues", fmt::format("queues nest at most {} deep", kDeepestQueue));
      specs_[parent].is_leaf = false;
      const auto id = static_cast<QueueId>(specs_.size());
      const QueueSpec& child = read_queue(name, parent);
      guaranteed.add(child.guarantee);
      deserved.add(child.deserved);
      if (parent != kRootQueue) check_against_parent(child, guaranteed, deserved);
      read_children(id, depth + 1);
    }
  }

  QueueSpec& read_queue(const std::string& name, QueueId parent) {
    QueueSpec spec{.path = fmt::format("{}.{}", specs_[parent].path, name), .parent = parent};
    const PropertyReader queue = PropertyReader::of_queue(properties_, spec.path);
    if (!names_.insert(name).second) {
      throw InputError{origin_of(spec, "queues"), fmt::format("{}: another queue has this name", spec.path),
                       "Volcano's queue names are global, so rename one."};
    }
    spec.weight = parse_number(queue.trimmed("weight", "1")).value_or(0);
    if (spec.weight <= 0 || spec.weight > kMostWeight) queue.refuse("weight", "Volcano takes 1 to 65535");
    if (spec.weight != std::floor(spec.weight) && warn_) {
      warn_({queue.origin("weight"), fmt::format("{}: Volcano takes only whole weights", spec.path),
             "Multiply every weight by the same number, which changes no share."});
    }
    read_fields(queue, types_, warn_, spec);
    if (spec.priority < 0) queue.refuse("priority", "Volcano takes no negative priority for a queue");
    const std::string state = java::to_lower(queue.trimmed("state"));
    spec.is_open = state != "closed" && state != "stopped";
    if (spec.capability.is_given()) {
      require_within(spec, "deserved", "its deserved amount", spec.deserved, "its capability", spec.capability);
      require_within(spec, "guarantee", "its guarantee", spec.guarantee, "its capability", spec.capability);
    }
    require_within(spec, "guarantee", "its guarantee", spec.guarantee, "its deserved amount", spec.deserved);
    return specs_.emplace_back(std::move(spec));
  }

  void check_against_parent(const QueueSpec& child, const Amounts& guaranteed, const Amounts& deserved) const {
    const QueueSpec& parent = specs_[child.parent];
    const std::string capability = "the capability of " + parent.path;
    require_within(child, "capability", "its capability", child.capability, capability, parent.capability);
    const auto check_sum = [&](const char* field, const char* words, const Amounts& sum, const Amounts& own) {
      const std::string subject = fmt::format("with its siblings, its {}", words);
      if (own.is_given()) {
        require_within(child, field, subject, sum, "that of " + parent.path, own);
      } else if (parent.capability.is_given()) {
        require_within(child, field, subject, sum, capability, parent.capability);
      }
    };
    check_sum("guarantee", "guarantee", guaranteed, parent.guarantee);
    check_sum("deserved", "deserved amount", deserved, parent.deserved);
  }

  void require_within(const QueueSpec& spec, const std::string& field, std::string_view subject, const Amounts& amounts,
                      std::string_view bound, const Amounts& limit) const {
    for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
      const bool is_left_out = dimension < kGpus ? limit.of[dimension] == 0 : !limit.states(dimension);
      if (amounts.of[dimension] <= limit.of[dimension] && (limit.states(dimension) || !amounts.states(dimension))) {
        continue;
      }
      const std::string name = key_name(dimension, types_);
      throw InputError{
          origin_of(spec, fmt::format("{}.{}", field, name)),
          fmt::format("Volcano would not admit queue {}: {} ({}) is more than {} ({})", spec.path, subject,
                      describe(dimension, amounts.of[dimension], types_), bound,
                      is_left_out ? "none" : describe(dimension, limit.of[dimension], types_)),
          is_left_out ? fmt::format("In this check an amount that is left out is 0. Add {} to {}.", name, bound) : ""};
    }
  }

  [[nodiscard]] Origin origin_of(const QueueSpec& spec, std::string_view name) const {
    const Origin own = PropertyReader::of_queue(properties_, spec.path).origin(name);
    return own.file.empty() ? PropertyReader::of_queue(properties_, parent_of(spec.path)).origin("queues") : own;
  }

  const Properties& properties_;
  const ResourceTypes& types_;
  const Warn& warn_;
  std::vector<QueueSpec> specs_;
  std::set<std::string> names_{"root"};
};

}  // namespace

bool has_capacities(const Properties& properties) {
  const std::string start = scheduler_key("root.");
  const std::string of_default = queue_key("root.default", "capacity");
  return std::ranges::any_of(properties.entries(), [&](const auto& entry) {
    const std::string& key = entry.first;
    if (!key.starts_with(start) || key == of_default) return false;
    return key.ends_with(".capacity") || key.ends_with(".maximum-capacity") || key.ends_with("creation-v2.enabled");
  });
}

std::vector<QueueSpec> read_queue_specs(const Properties& properties, const ResourceTypes& types, const Warn& warn) {
  return QueueReader{properties, types, warn}.read();
}

std::vector<QueueSpec> translate_queues(std::span<const QueueSummary> queues, std::span<const Partition> partitions,
                                        const Properties& properties, const ResourceTypes& types) {
  Resources total;
  for (const Partition& partition : partitions) total += partition.total;
  const std::size_t scarcest = total.gpus() > 0 ? kGpus : kMemory;
  std::vector<QueueSpec> specs;
  for (const QueueSummary& queue : queues) {
    QueueSpec& spec = specs.emplace_back(QueueSpec{queue.path, queue.parent, queue.is_leaf, queue.live});
    if (queue.parent == kNoId) continue;
    read_fields(PropertyReader::of_queue(properties, queue.path), types, {}, spec);
    Resources guaranteed;
    Resources maximum;
    double part = 0;
    for (std::size_t index = 0; index < partitions.size(); ++index) {
      const Resources& whole = partitions[index].total;
      guaranteed += queue.shares[index].guaranteed;
      maximum += queue.shares[index].maximum;
      if (whole.memory_mib() == 0) continue;
      // By memory, which is not rounded to a few whole units.
      part += static_cast<double>(queue.shares[index].guaranteed.memory_mib()) /
              static_cast<double>(whole.memory_mib()) * static_cast<double>(whole[scarcest]) /
              static_cast<double>(total[scarcest]);
    }
    spec.weight = std::max(1.0, std::round(part * 1000));
    if (!spec.deserved.is_given()) spec.deserved = Amounts::from(guaranteed, types);
    if (spec.capability.is_given()) continue;
    const Amounts most = Amounts::from(maximum, types);
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      // To Volcano, no CPU or memory means no limit.
      if (maximum[type] < total[type]) spec.capability.state(type, std::max(most.of[type], type < kGpus ? 1.0 : 0.0));
    }
  }
  return specs;
}

}  // namespace fairway::volcano
