#include "sim/scenario/reading/size_reader.h"

#include <fmt/format.h>

#include "scheduler/base/quantities.h"

namespace fairway {
namespace {

constexpr std::int64_t kThousandths = ResourceTypes::kFractionScale;
// Small enough that a million nodes add up without overflow.
constexpr std::int64_t kMostVcoresOrGpus = 1'000'000;
constexpr std::int64_t kMostOfOtherTypes = 1'000'000'000'000;

}  // namespace

std::string_view resource_type_name(std::string_view name) {
  if (name == "memory") return "memory-mb";
  return name == "gpus" ? ResourceTypes::kGpuName : name;
}

std::string_view short_resource_name(std::string_view name) {
  if (name == "memory-mb") return "memory";
  return name == ResourceTypes::kGpuName ? "gpus" : name;
}

std::size_t find_resource(const ResourceTypes& types, std::string_view name, const YamlField& field) {
  if (const auto type = types.find(resource_type_name(name))) return *type;
  std::vector<std::string> known;
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (types.is_declared(type)) known.emplace_back(short_resource_name(types.name(type)));
  }
  field.fail(fmt::format("the scenario has no resource {}", quote(name)), suggest(name, known));
}

Resources SizeReader::read(const YamlNode& map) {
  Resources size = Resources::of(1024, kThousandths);
  if (const auto* memory = map.find("memory")) size[kMemory] = amount(kMemory, *memory);
  if (const auto* vcores = map.find("vcores")) size[kVcores] = amount(kVcores, *vcores);
  if (const auto* gpus = map.find("gpus")) {
    types_.declare(ResourceTypes::kGpuName);
    size[kGpus] = amount(kGpus, *gpus);
  }
  if (const auto* others = map.find("resources")) {
    for (const YamlField& other : others->fields()) {
      const std::size_t type = declare(other.key, other.origin());
      size[type] = amount(type, other);
    }
  }
  return size;
}

std::size_t SizeReader::declare(std::string_view name, const Origin& origin) {
  if (name.empty()) throw InputError{origin, "a resource type needs a name"};
  const auto type = types_.declare(resource_type_name(name));
  if (!type) {
    throw InputError{origin,
                     fmt::format("{} is past the limit of {} resource types besides memory, vcores and GPUs",
                                 quote(name), kMaxResourceTypes - kGpus - 1),
                     "Leave out the types that never run short."};
  }
  return *type;
}

std::int64_t SizeReader::amount(std::size_t type, const YamlField& field) {
  if (type == kMemory) return field.memory_mib();
  if (type > kGpus) return field.whole(0, kMostOfOtherTypes);
  const auto thousandths = parse_scaled(field.value->text, kThousandths);
  if (!thousandths || *thousandths > kMostVcoresOrGpus * kThousandths) {
    field.fail_expecting(fmt::format("a number from 0 to {}, with at most three decimals", kMostVcoresOrGpus));
  }
  if (*thousandths % kThousandths != 0) {
    if (type == kGpus && *thousandths > kThousandths) field.fail_expecting("a whole number, or a share of one GPU");
    if (!first_fraction_) first_fraction_ = field.origin();
  }
  return *thousandths;
}

}  // namespace fairway
