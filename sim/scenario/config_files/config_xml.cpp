#include <libxml/parser.h>
#include <libxml/tree.h>

#include <filesystem>
#include <memory>
#include <mutex>

#include "scheduler/config/properties/java_text.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {
namespace {

using Document = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

std::string_view view_of(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

/// The first fatal error, since the later ones only follow from it.
struct FirstError {
  int code = 0;
  int line = 0;
  std::string message;
};

std::string fix_for(int error_code) {
  switch (error_code) {
    case XML_ERR_DOCUMENT_END:
      return "put every <property> inside one <configuration> element, with nothing after it";
    case XML_ERR_TAG_NOT_FINISHED:
    case XML_ERR_TAG_NAME_MISMATCH:
      return "close each element that is opened";
    case XML_ERR_RESERVED_XML_NAME:
      return "remove whatever comes before <?xml";
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_NAME_REQUIRED:
      return "write & as &amp; and < as &lt;";
    case XML_ERR_INVALID_CHAR:
      return "save the file as UTF-8, or name its encoding in the <?xml line";
    default:
      return {};
  }
}

Document parse_document(std::string_view bytes, const std::string& path) {
  static std::once_flag initialised;
  std::call_once(initialised, xmlInitParser);

  FirstError first;
  // The handler belongs to this thread. Its error is const in newer releases of libxml2, hence `auto`.
  xmlSetStructuredErrorFunc(&first, [](void* target, auto* error) {
    auto& kept = *static_cast<FirstError*>(target);
    if (kept.code != 0 || error->level != XML_ERR_FATAL) return;
    const std::string_view message = error->message == nullptr ? "" : error->message;
    kept = {error->code, error->line, std::string{java::trim(message.substr(0, message.find('\n')))}};
  });
  Document document{xmlReadMemory(bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr,
                                  XML_PARSE_NONET | XML_PARSE_BIG_LINES),
                    xmlFreeDoc};
  xmlSetStructuredErrorFunc(nullptr, nullptr);
  if (!document) {
    throw InputError{
        {path, first.line}, "not well-formed XML, so Hadoop would refuse it: " + first.message, fix_for(first.code)};
  }
  return document;
}

class XmlReader {
 public:
  XmlReader(std::string path, ConfigBytes& files, std::vector<ConfigEntry>& entries, int depth)
      : path_{std::move(path)}, files_{files}, entries_{entries}, depth_{depth} {}

  void read(std::string_view bytes) {
    const Document document = parse_document(bytes, path_);
    visit(*xmlDocGetRootElement(document.get()));
  }

 private:
  [[nodiscard]] Origin origin_of(const xmlNode& node) const { return {path_, static_cast<int>(xmlGetLineNo(&node))}; }

  void refuse_entity(const xmlNode& node, const xmlNode& element) const {
    if (node.type != XML_ENTITY_REF_NODE) return;
    throw InputError{origin_of(element), "the DTD entity &" + std::string{view_of(node.name)} + "; is not supported",
                     "write its text out, or use ${name} or <xi:include>"};
  }

  [[nodiscard]] std::string text_of(const xmlNode* first_child, const xmlNode& element) const {
    std::string text;
    for (const xmlNode* node = first_child; node != nullptr; node = node->next) {
      refuse_entity(*node, element);
      if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) text += view_of(node->content);
      if (node->type == XML_ELEMENT_NODE) text += text_of(node->children, *node);
    }
    return text;
  }

  [[nodiscard]] std::optional<std::string> attribute(const xmlNode& element, std::string_view name) const {
    for (const xmlAttr* each = element.properties; each != nullptr; each = each->next) {
      if (view_of(each->name) == name) return text_of(each->children, element);
    }
    return {};
  }

  void visit_children(const xmlNode& element) {
    for (const xmlNode* child = element.children; child != nullptr; child = child->next) {
      refuse_entity(*child, element);
      if (child->type == XML_ELEMENT_NODE) visit(*child);
    }
  }

  // Hadoop goes by an element's local name alone, wherever it stands. So a <property> nested in another by mistake
  // replaces what the outer one had stated so far.
  void visit(const xmlNode& element) {
    const std::string_view name = view_of(element.name);
    if (name.find(':') != std::string_view::npos) {
      throw InputError{origin_of(element), "the prefix of <" + std::string{name} + "> is not declared",
                       R"(for xi:, add xmlns:xi="http://www.w3.org/2001/XInclude" to <configuration>)"};
    }
    if (name == "property") {
      read_property(element);
    } else if (name == "include") {
      include(element);
    } else if (name == "name" || name == "value" || name == "final") {
      read_field(name, element);
    } else {
      visit_children(element);
    }
  }

  void read_property(const xmlNode& element) {
    current_ = {.key = attribute(element, "name").value_or(""),
                .value = attribute(element, "value"),
                .is_final = attribute(element, "final") == "true",
                .origin = origin_of(element)};
    visit_children(element);
    if (!current_.key.empty()) entries_.push_back(current_);
  }

  void read_field(std::string_view field, const xmlNode& element) {
    std::string text = text_of(element.children, element);
    if (field == "final") current_.is_final = text == "true";
    if (text.empty()) return;
    if (field == "name") {
      current_.key = java::trim(text);
      current_.origin = origin_of(element);
    } else if (field == "value") {
      current_.value = std::move(text);
    }
  }

  [[nodiscard]] std::filesystem::path local_file(std::string_view href, const Origin& origin) const {
    if (href.starts_with("file:///")) href.remove_prefix(std::string_view{"file://"}.size());
    if (href.find("://") != std::string_view::npos) {
      throw InputError{origin, "only local files can be included, not " + std::string{href},
                       "save a copy beside this file and include that"};
    }
    if (href.starts_with("file:")) href.remove_prefix(std::string_view{"file:"}.size());
    return top_folder_ / href;
  }

  void include(const xmlNode& element) {
    const std::optional<std::string> href = attribute(element, "href");
    if (!href) return;
    const Origin origin = origin_of(element);
    const std::string included = local_file(*href, origin).string();
    std::error_code unreadable;
    if (!std::filesystem::exists(included, unreadable)) {
      for (const xmlNode* child = element.children; child != nullptr; child = child->next) {
        if (child->type == XML_ELEMENT_NODE && view_of(child->name) == "fallback") return visit_children(*child);
      }
    }
    if (depth_ == kMaxConfigIncludeDepth) {
      throw InputError{origin, "includes are nested more than " + std::to_string(kMaxConfigIncludeDepth) + " deep",
                       "look for a file that includes itself"};
    }
    XmlReader inner{included, files_, entries_, depth_ + 1};
    inner.top_folder_ = top_folder_;
    inner.read(files_.read(included, origin));
  }

  std::string path_;
  /// Hadoop resolves every `href` against the file that it was asked to load, however deep the include is.
  std::filesystem::path top_folder_ = std::filesystem::path{path_}.parent_path();
  ConfigBytes& files_;
  std::vector<ConfigEntry>& entries_;
  int depth_;
  ConfigEntry current_;
};

}  // namespace

std::vector<ConfigEntry> parse_config_xml(std::string_view bytes, const std::string& path, ConfigBytes& files) {
  std::vector<ConfigEntry> entries;
  XmlReader{path, files, entries, 0}.read(bytes);
  return entries;
}

}  // namespace fairway
