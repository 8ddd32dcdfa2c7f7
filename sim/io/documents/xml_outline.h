#pragma once
// Where the parts of an XML document stand in its bytes, so that it can be edited and otherwise stay as it is.

#include <optional>
#include <string_view>
#include <vector>

namespace fairway {

/// Each view is into the document, with nothing decoded.
struct XmlElement {
  std::string_view name;
  std::string_view whole;    ///< With its tags.
  std::string_view content;  ///< Between them.
  std::vector<XmlElement> children;

  /// The first of that name, or null.
  [[nodiscard]] const XmlElement* child(std::string_view wanted) const;
  /// Empty if it has none.
  [[nodiscard]] std::string_view attribute(std::string_view wanted) const;
  /// The stretches of text that comments and CDATA sections part its content into.
  [[nodiscard]] std::vector<std::string_view> texts() const;
};

/// The root. Nothing unless the document is well-formed, and in an encoding that extends ASCII.
std::optional<XmlElement> outline_xml(std::string_view document);

}  // namespace fairway
