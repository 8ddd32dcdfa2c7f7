#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scheduler/config/properties/properties.h"

namespace fairway {

inline constexpr std::string_view kCapacityPrefix = "yarn.scheduler.capacity.";

/// Typed values, read as Hadoop's `Configuration` reads them. A malformed number throws `InputError` at its line.
/// Every `name` is relative to the reader's prefix. The properties must outlive the reader, unchanged.
class PropertyReader {
 public:
  /// `overrides`, keyed by name, win over `properties`.
  explicit PropertyReader(const Properties& properties, std::string_view prefix = {},
                          const Properties* overrides = nullptr)
      : properties_{&properties}, overrides_{overrides}, prefix_{prefix} {}

  /// The reader of `yarn.scheduler.capacity.<path>.*`.
  static PropertyReader of_queue(const Properties& properties, std::string_view path,
                                 const Properties* overrides = nullptr);

  /// The same as the constructor's, but quicker at settings that belong to no queue, which every queue looks up.
  static PropertyReader for_defaults(const Properties& properties, std::string_view prefix);

  /// Untrimmed, with `${…}` expanded.
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::string trimmed(std::string_view name, std::string_view otherwise = {}) const;
  /// Separated by commas and trimmed, without empty entries.
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  /// Anything but "true" and "false", in any letter case, counts as unset.
  [[nodiscard]] bool boolean(std::string_view name, bool otherwise) const;
  [[nodiscard]] std::int32_t int32(std::string_view name, std::int32_t otherwise) const;
  [[nodiscard]] std::int64_t int64(std::string_view name, std::int64_t otherwise) const;
  [[nodiscard]] float float32(std::string_view name, float otherwise) const;
  [[nodiscard]] double float64(std::string_view name, double otherwise) const;

  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] std::string key(std::string_view name) const { return prefix_ + std::string{name}; }
  /// What follows `start` in each name that begins with it, in order. Overrides are not listed.
  [[nodiscard]] std::vector<std::string> names_after(std::string_view start) const;
  /// Where the property is set; empty if it is not.
  [[nodiscard]] Origin origin(std::string_view name) const;

  /// Throws "KEY is 'VALUE', but `objection`" at the property's line.
  [[noreturn]] void refuse(std::string_view name, std::string_view objection, std::string fix = {}) const;

 private:
  using Entries = std::pair<Properties::Entries::const_iterator, Properties::Entries::const_iterator>;

  void list_few_entries();
  [[nodiscard]] const Property* find(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t largest) const;

  const Properties* properties_;
  const Properties* overrides_;
  std::string prefix_;
  /// The entries with the prefix, where they are known to be few: those before and those after any whose names begin
  /// with `root.`. Most queues set a handful of some fifty properties.
  std::optional<std::array<Entries, 2>> few_entries_;
};

}  // namespace fairway
