#include "sim/io/documents/xml_outline.h"

#include <libxml/parser.h>

#include <algorithm>
#include <memory>
#include <string>

namespace fairway {
namespace {

constexpr std::string_view kXmlBlanks = " \t\r\n";

struct Outliner {
  std::string_view document;
  xmlParserCtxt* parser = nullptr;
  std::vector<XmlElement> open{1};  ///< The first stands for the document.

  [[nodiscard]] std::size_t position() const { return static_cast<std::size_t>(xmlByteConsumed(parser)); }
  [[nodiscard]] std::size_t offset_of(std::string_view part) const { return part.data() - document.data(); }

  /// The parser stands behind the attributes.
  static void start(void* context, const xmlChar* /*name*/, const xmlChar** /*attributes*/) {
    Outliner& self = *static_cast<Outliner*>(context);
    const std::string_view rest = self.document.substr(self.document.rfind('<', self.position() - 1));
    self.open.push_back({.name = rest.substr(1, rest.find_first_of(" \t\r\n/>") - 1),
                         .whole = rest,
                         .content = self.document.substr(self.document.find('>', self.position()) + 1)});
  }

  /// The parser stands behind the end tag.
  static void end(void* context, const xmlChar* /*name*/) {
    Outliner& self = *static_cast<Outliner*>(context);
    XmlElement element = std::move(self.open.back());
    self.open.pop_back();
    const std::size_t content_start = self.offset_of(element.content);
    const std::size_t content_end = std::max(self.document.rfind('<', self.position() - 1), content_start);
    element.whole = element.whole.substr(0, self.position() - self.offset_of(element.whole));
    element.content = element.content.substr(0, content_end - content_start);
    self.open.back().children.push_back(std::move(element));
  }
};

}  // namespace

const XmlElement* XmlElement::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &XmlElement::name);
  return found == children.end() ? nullptr : &*found;
}

std::string_view XmlElement::attribute(std::string_view wanted) const {
  std::string_view rest = whole.substr(0, content.data() - whole.data()).substr(name.size() + 1);
  for (std::size_t equals = 0; (equals = rest.find('=')) != std::string_view::npos;) {
    const std::size_t name_start = rest.find_first_not_of(kXmlBlanks);
    const std::size_t name_end = rest.find_last_not_of(kXmlBlanks, equals - 1) + 1;
    const std::size_t opening = rest.find_first_of("\"'");
    const std::size_t closing = rest.find(rest[opening], opening + 1);
    if (rest.substr(name_start, name_end - name_start) == wanted)
      return rest.substr(opening + 1, closing - opening - 1);
    rest.remove_prefix(closing + 1);
  }
  return {};
}

std::vector<std::string_view> XmlElement::texts() const {
  constexpr std::string_view kCdata = "<![CDATA[";
  std::vector<std::string_view> stretches;
  std::string_view rest = content;
  for (std::size_t mark = 0; (mark = rest.find('<')) != std::string_view::npos;) {
    stretches.push_back(rest.substr(0, mark));
    rest.remove_prefix(mark);
    const std::string_view closing = rest.starts_with(kCdata) ? "]]>" : rest.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = rest.find(closing, closing == "-->" ? 4 : 0);
    if (closing == "]]>") stretches.push_back(rest.substr(kCdata.size(), end - kCdata.size()));
    rest.remove_prefix(end + closing.size());
  }
  stretches.push_back(rest);
  return stretches;
}

std::optional<XmlElement> outline_xml(std::string_view document) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (document.starts_with(kByteOrderMark)) document.remove_prefix(kByteOrderMark.size());
  // Markup is ASCII, so masking the other bytes keeps every offset true, whatever the encoding.
  std::string masked{document};
  std::ranges::replace_if(
      masked, [](char byte) { return static_cast<unsigned char>(byte) > 127; }, 'x');
  const std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> parser{xmlNewParserCtxt(), xmlFreeParserCtxt};
  if (!parser) throw std::bad_alloc{};
  Outliner outliner{document, parser.get()};
  *parser->sax = {};
  parser->sax->startElement = Outliner::start;
  parser->sax->endElement = Outliner::end;
  parser->userData = &outliner;
  xmlCtxtReadMemory(parser.get(), masked.data(), static_cast<int>(masked.size()), nullptr, nullptr,
                    XML_PARSE_IGNORE_ENC | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  if (parser->wellFormed == 0 || outliner.open.front().children.empty()) return {};
  return std::move(outliner.open.front().children.front());
}

}  // namespace fairway
