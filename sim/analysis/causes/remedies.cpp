#include "sim/analysis/causes/remedies.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/config/queues/queue_path.h"

namespace fairway {

Remedy values_of(const std::string& key, std::initializer_list<double> values) {
  Remedy remedy;
  for (const double value : values) remedy.push_back({{key, spell_number(value)}});
  return remedy;
}

Setting grant_label(const ConfigView& keys, std::string_view queue, const std::string& label) {
  Setting setting;
  const std::string capacity = under_label(label, "capacity");
  for (; !parent_of(queue).empty(); queue = parent_of(queue)) {
    const std::string list = keys.key(queue, "accessible-node-labels");
    const std::string labels = keys.stated(list);
    if (keys.has(list) && labels != "*" && ("," + labels + ",").find("," + label + ",") == std::string::npos) {
      setting[list] = labels.empty() ? label : fmt::format("{},{}", labels, label);
    }
    const auto has_share = [&](std::string_view path) {
      const std::string share = keys.stated(keys.key(path, capacity));
      return !share.empty() && share != "0";
    };
    if (!has_share(queue) && std::ranges::none_of(keys.siblings(queue), has_share)) {
      setting[keys.key(queue, capacity)] = "100";
    }
  }
  return setting;
}

std::string spell_resources(const Resources& amounts, const ResourceTypes& types) {
  std::string text = fmt::format("[memory={}", amounts.memory_mib());
  for (std::size_t type = kVcores; type < types.size(); ++type) {
    if (types.is_declared(type)) text += fmt::format(",{}={}", types.name(type), amounts[type] / types.scale(type));
  }
  return text + "]";
}

}  // namespace fairway
