#include "scheduler/config/settings/take_from.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/capacity_value.h"
#include "scheduler/config/settings/config_view.h"

namespace fairway {
namespace {

/// Amounts are whole ten-thousandths, so that a sum stays exact.
constexpr std::int64_t kCapacityScale = 10'000;

[[noreturn]] void refuse(std::string cause, std::string fix = {}) {
  throw InputError{{"--take-from"}, std::move(cause), std::move(fix)};
}

using Amounts = std::map<AmountKind, std::int64_t>;

Amounts read_capacity(const Properties& properties, const std::string& key) {
  const Property* property = properties.find(key);
  if (property == nullptr) return {};
  const std::optional<CapacityValue> value = parse_capacity(property->value);
  const auto is_amount = [](const auto& entry) { return entry.second >= 0 && entry.second < 1e12; };
  if (!value || !std::ranges::all_of(*value, is_amount)) {
    refuse(fmt::format("{}: '{}' is not an amount", key, java::trim(property->value)));
  }
  Amounts amounts;
  for (const auto& [unit, amount] : *value) amounts[unit] = std::llround(amount * kCapacityScale);
  return amounts;
}

std::string spell(std::int64_t amount) { return spell_number(static_cast<double>(amount) / kCapacityScale); }

std::string spell(const Amounts& amounts) {
  CapacityValue value;
  for (const auto& [unit, amount] : amounts) value[unit] = static_cast<double>(amount) / kCapacityScale;
  return spell_capacity(value);
}

/// The children of one parent, and the end of the key that holds their capacity for one label.
struct Family {
  std::string parent;
  std::string suffix;
  auto operator<=>(const Family&) const = default;  // NOLINT(modernize-use-nullptr)
};

Family family_of(std::string_view key) {
  key.remove_prefix(kCapacityPrefix.size());
  const std::size_t end = std::min(key.find(".accessible-node-labels."), key.rfind('.'));
  return {std::string{parent_of(key.substr(0, end))}, std::string{key.substr(end)}};
}

struct Donor {
  std::string path;
  Amounts amounts;
};

/// In proportion to what each has, or evenly if they have nothing. Rounding carries over to the next donor.
void share_out(const AmountKind& kind, std::int64_t wanted, std::vector<Donor>& donors) {
  std::vector<std::int64_t*> held;
  std::int64_t total = 0;
  std::string names;
  for (Donor& donor : donors) {
    names.append(names.empty() ? "" : ", ").append(donor.path);
    if (!donor.amounts.contains(kind) && !(donor.amounts.empty() && kind.resource.empty())) continue;
    total += *held.emplace_back(&donor.amounts[kind]);
  }
  if (held.empty()) refuse("the capacity is set in another form than that of " + names, "use one form for siblings");
  if (wanted > total) {
    refuse(fmt::format("{}{}{} is wanted, and only {} can come from {}", spell(wanted), kind.unit,
                       kind.resource.empty() ? "" : " " + kind.resource, spell(total) + kind.unit, names),
           "set a smaller capacity, or take from more queues");
  }
  const double step = !kind.resource.empty() && kind.unit.empty() ? kCapacityScale : 1;
  double fraction = 0;
  std::int64_t taken = 0;
  for (std::int64_t* amount : held) {
    fraction +=
        total > 0 ? static_cast<double>(*amount) / static_cast<double>(total) : 1 / static_cast<double>(held.size());
    const std::int64_t so_far = std::llround(std::round(fraction * static_cast<double>(wanted) / step) * step);
    const std::int64_t part = std::min(so_far - taken, *amount);
    *amount -= part;
    taken += part;
  }
}

class Rebalancer {
 public:
  Rebalancer(const Properties& base, const Properties& changes, const std::string& donors)
      : base_{base}, changes_{changes}, merged_{base}, names_{java::trimmed_parts(donors, ',')}, result_{changes} {
    merged_.override_with(changes);
  }

  Properties run() {
    std::set<Family> families;
    for (const auto& [key, property] : changes_.entries()) {
      if (is_capacity_key(key)) families.insert(family_of(key));
    }
    for (const Family& family : families) balance(family);
    for (const std::string& name : names_) {
      if (families.empty() || name == "siblings" || used_names_.contains(name)) continue;
      refuse(fmt::format("'{}' is no sibling of a queue whose capacity is set", name));
    }
    return std::move(result_);
  }

 private:
  static std::string key_of(const std::string& path, const Family& family) {
    return fmt::format("{}{}{}", kCapacityPrefix, path, family.suffix);
  }

  bool is_named(const std::string& path) {
    bool found = false;
    for (const std::string& name : names_) {
      if (name != "siblings" && name != path && !path.ends_with("." + name)) continue;
      used_names_.insert(name);
      found = true;
    }
    return found;
  }

  void balance(const Family& family) {
    Amounts growth;
    for (const std::string& path : ConfigView{base_}.child_paths(family.parent)) {
      for (const auto& [kind, amount] : read_capacity(base_, key_of(path, family))) growth[kind] -= amount;
    }
    std::vector<Donor> donors;
    std::string others;
    for (const std::string& path : ConfigView{merged_}.child_paths(family.parent)) {
      const Amounts amounts = read_capacity(merged_, key_of(path, family));
      for (const auto& [kind, amount] : amounts) growth[kind] += amount;
      const bool is_donor = is_named(path);
      if (changes_.find(key_of(path, family)) != nullptr) continue;
      others.append(others.empty() ? "" : ", ").append(path);
      if (is_donor) donors.push_back({path, amounts});
    }
    std::erase_if(growth, [](const auto& entry) { return entry.second == 0; });
    if (growth.empty()) return;
    if (donors.empty()) {
      refuse(
          fmt::format("no other child of {} is named to give way", family.parent),
          others.empty() ? "every child has its capacity set: leave one out" : "write siblings, or one of " + others);
    }
    for (const auto& [kind, wanted] : growth) share_out(kind, wanted, donors);
    for (const Donor& donor : donors) {
      const std::string key = key_of(donor.path, family);
      const Amounts before = read_capacity(merged_, key);
      const std::string after = spell(donor.amounts);
      if (donor.amounts != before && !(before.empty() && after == "0")) result_.set(key, after, {"--take-from"});
    }
  }

  const Properties& base_;
  const Properties& changes_;
  Properties merged_;
  std::vector<std::string> names_;
  std::set<std::string> used_names_;
  Properties result_;
};

}  // namespace

Properties take_from(const Properties& base, const Properties& changes, const std::string& donors) {
  return Rebalancer{base, changes, donors}.run();
}

bool is_capacity_key(std::string_view key) {
  return key.starts_with(fmt::format("{}root.", kCapacityPrefix)) && key.ends_with(".capacity") &&
         key.find("-template.") == std::string_view::npos && !family_of(key).parent.empty();
}

}  // namespace fairway
