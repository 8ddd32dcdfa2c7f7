#pragma once

// Changes values in a Hadoop XML file, and no other byte of it.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace fairway {

struct XmlChange {
  enum class Place {
    kInPlace,    ///< In the last property of that name that has a value.
    kWithQueue,  ///< A new property, after the last one of the same queue.
    kAtEnd,      ///< A new property that wins over every earlier one.
  };
  std::string key;
  std::string value;
  Place place;
};

/// `length` bytes at `offset` give way to `text`.
struct Splice {
  std::size_t offset;
  std::size_t length;
  std::string text;
};

/// In order of offset. Nothing if the text is no `<configuration>` in an encoding that extends ASCII.
std::optional<std::vector<Splice>> plan_xml_changes(const std::string& xml, const std::vector<XmlChange>& changes);

std::string apply_splices(const std::string& text, const std::vector<Splice>& splices);
/// The hunks of a unified diff.
std::string describe_splices(const std::string& text, const std::vector<Splice>& splices);

}  // namespace fairway
