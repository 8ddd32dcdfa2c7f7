#include "sim/import/formats/kubernetes/manifest_pod.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/io/text/dates.h"

namespace fairway {
namespace {

constexpr std::int64_t kMostReplicas = 1'000'000;
constexpr Nanos kNanosPerMib = kNanosPerUnit << 20;
constexpr Nanos kNanosPerThousandth = kNanosPerUnit / 1000;
/// A PiB, and a million CPUs or GPUs.
constexpr std::array<Nanos, 3> kMostAmounts{kNanosPerMib << 30, kNanosPerUnit << 20, kNanosPerUnit << 20};

/// A limit with no request serves as the request.
Amounts container_request(const YamlNode& container, ImportNotes& notes) {
  Amounts request = read_amounts(find_path(container, {"resources", "requests"}), notes);
  const Amounts limit = read_amounts(find_path(container, {"resources", "limits"}), notes);
  if (request[kGpus] && request[kGpus] != limit[kGpus])
    container.fail("a request for GPUs needs a limit that equals it");
  if (limit[kGpus].value_or(0) % kNanosPerUnit != 0) container.fail("a container must have a whole number of GPUs");
  for (std::size_t type = 0; type < request.size(); ++type) {
    if (!request[type]) request[type] = limit[type];
  }
  return request;
}

Amounts operator+(Amounts left, const Amounts& right) {
  for (std::size_t type = 0; type < left.size(); ++type) left[type] = left[type].value_or(0) + right[type].value_or(0);
  return left;
}

}  // namespace

const YamlField* find_path(const YamlNode& node, std::initializer_list<std::string_view> keys) {
  if (!node.is_map() && !node.is_null()) node.fail(fmt::format("expected a map with keys such as '{}'", *keys.begin()));
  const YamlField* field = nullptr;
  for (const std::string_view key : keys) {
    if (field != nullptr && !field->value->is_map()) field->fail_expecting("a map");
    field = (field == nullptr ? node : *field->value).find(key);
    if (field == nullptr) break;
  }
  return field;
}

std::string text_at(const YamlNode& node, std::initializer_list<std::string_view> keys, std::string_view absent) {
  const YamlField* field = find_path(node, keys);
  return field == nullptr || field->text().empty() ? std::string{absent} : field->name();
}

std::optional<int> count_at(const YamlNode& node, std::initializer_list<std::string_view> keys) {
  const YamlField* field = find_path(node, keys);
  if (field == nullptr) return {};
  return static_cast<int>(field->whole(0, kMostReplicas));
}

std::span<const YamlNode* const> items_at(const YamlNode& node, std::initializer_list<std::string_view> keys) {
  const YamlField* field = find_path(node, keys);
  return field == nullptr ? std::span<const YamlNode* const>{} : field->items();
}

std::optional<std::size_t> type_named(std::string_view name) {
  if (name == "memory") return kMemory;
  if (name == "cpu") return kVcores;
  if (is_gpu_resource(name)) return kGpus;
  return {};
}

Amounts read_amounts(const YamlField* list, ImportNotes& notes) {
  Amounts amounts;
  if (list == nullptr) return amounts;
  for (const YamlField& field : list->fields()) {
    const std::optional<Nanos> amount = parse_quantity(field.text());
    if (!amount || *amount < 0) field.fail_expecting("a Kubernetes quantity, such as 2, 500m, 1.5Gi or 1G");
    const std::optional<std::size_t> type = type_named(field.key);
    if (!type) {
      notes.skipped("amount", fmt::format("of {}: only cpu, memory and GPUs are read", quote(field.key)));
      continue;
    }
    if (*amount > kMostAmounts.at(*type)) field.fail_expecting(*type == kMemory ? "at most 1Pi" : "at most 1Mi");
    amounts.at(*type) = amounts.at(*type).value_or(0) + *amount;
  }
  return amounts;
}

Resources to_resources(const Amounts& amounts) {
  Resources size;
  for (std::size_t type = 0; type < amounts.size(); ++type) {
    const Nanos step = type == kMemory ? kNanosPerMib : kNanosPerThousandth;
    size[type] = static_cast<std::int64_t>((amounts[type].value_or(0) + step - 1) / step);
  }
  return size;
}

std::optional<Millis> time_at(const YamlNode& node, std::initializer_list<std::string_view> keys) {
  const YamlField* field = find_path(node, keys);
  if (field == nullptr) return {};
  const std::optional<Date> date = parse_date(field->text());
  if (!date) field->fail_expecting("a time such as 2024-03-01T10:00:00Z");
  return date->since_1970;
}

Pod read_pod(const YamlNode& owner, ImportNotes& notes) {
  const auto containers = items_at(owner, {"spec", "containers"});
  if (containers.empty())
    owner.fail("this pod template has no containers", "List them under template.spec.containers.");
  Pod pod{.filter = NodeFilter::of_pod(owner)};
  Amounts running;
  for (const YamlNode* container : items_at(owner, {"spec", "initContainers"})) {
    const Amounts with_sidecars = running + container_request(*container, notes);
    if (text_at(*container, {"restartPolicy"}) == "Always") running = with_sidecars;
    pod.size = each_max(pod.size, to_resources(with_sidecars));
  }
  for (const YamlNode* container : containers) {
    running = running + container_request(*container, notes);
    for (const YamlNode* port : items_at(*container, {"ports"})) {
      pod.ports.push_back(static_cast<int>(port->require("containerPort", "a port").whole(1, UINT16_MAX)));
    }
  }
  pod.size = each_max(pod.size, to_resources(running));

  for (const char* key : {"topologySpreadConstraints", "hostname", "subdomain"}) {
    if (find_path(owner, {"spec", key}) != nullptr) {
      notes.skipped("pod setting", fmt::format("'{}', which is not modelled", key));
    }
  }
  for (const char* key : {"podAffinity", "podAntiAffinity"}) {
    if (find_path(owner, {"spec", "affinity", key}) != nullptr)
      notes.skipped("pod setting", fmt::format("'{}', which is not modelled", key));
  }
  return pod;
}

}  // namespace fairway
