#include "scheduler/config/queues/label_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/config/properties/property_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kLabelInfix = "accessible-node-labels.";
constexpr std::size_t kMaxConfiguredLabels = 1000;

}  // namespace

LabelId LabelTable::intern(const std::string& name) {
  const auto [entry, is_new] = ids_.try_emplace(name, static_cast<LabelId>(names_.size()));
  if (is_new) {
    names_.push_back(name);
    totals_.emplace_back();
  }
  return entry->second;
}

void LabelTable::read(const Properties& properties) {
  by_path_.clear();
  const PropertyReader capacity{properties, kCapacityPrefix};
  for (const std::string& key : capacity.names_after("")) {
    const std::size_t infix = key.find(kLabelInfix);
    if (infix == std::string::npos) continue;
    const std::size_t start = infix + kLabelInfix.size();
    const std::size_t end = key.find('.', start);
    if (infix == 0 || end == std::string::npos) {
      capacity.refuse(key, "such a key needs a queue before the label and a setting after it",
                      "write it as in root.QUEUE.accessible-node-labels.LABEL.capacity");
    }
    const LabelId label = intern(key.substr(start, end - start));
    for (const std::string& path : {key.substr(0, infix - 1), std::string{"root"}}) {
      std::vector<LabelId>& labels = by_path_.try_emplace(path, 1, kNoLabel).first->second;
      if (std::ranges::find(labels, label) == labels.end()) labels.push_back(label);
      if (labels.size() > kMaxConfiguredLabels + 1) {
        capacity.refuse(key, fmt::format("Fairway takes capacities for at most {} labels", kMaxConfiguredLabels));
      }
    }
  }
}

void LabelTable::resize(const std::vector<Partition>& partitions) {
  cluster_ = {};
  of_partitions_.clear();
  for (const Partition& partition : partitions) {
    of_partitions_.push_back(intern(partition.label));
    totals_[of_partitions_.back()] = partition.total;
    cluster_ += partition.total;
  }
}

const std::vector<LabelId>& LabelTable::configured_for(std::string_view path) const {
  static const std::vector<LabelId> kOnlyEmpty{kNoLabel};
  const auto entry = by_path_.find(path);
  return entry == by_path_.end() ? kOnlyEmpty : entry->second;
}

std::string LabelTable::property(LabelId label, std::string_view name) const {
  return label == kNoLabel ? std::string{name} : fmt::format("{}{}.{}", kLabelInfix, names_[label], name);
}

}  // namespace fairway
