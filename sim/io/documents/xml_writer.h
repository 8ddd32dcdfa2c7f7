#pragma once

#include <memory>
#include <string>

namespace fairway {

/// Builds an indented XML document in UTF-8. No text may hold a control character other than a line end or a tab.
class XmlWriter {
 public:
  XmlWriter();
  XmlWriter(const XmlWriter&) = delete;
  XmlWriter& operator=(const XmlWriter&) = delete;
  ~XmlWriter();

  XmlWriter& open(const char* element);
  XmlWriter& attribute(const char* name, const std::string& value);
  XmlWriter& text(const std::string& text);
  XmlWriter& close();
  XmlWriter& element(const char* name, const std::string& content) { return open(name).text(content).close(); }
  /// Closes what is open, and gives the document.
  std::string finish();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

/// As it may stand between tags, or between double quotes.
std::string xml_escaped(const std::string& text);

}  // namespace fairway
