#include "sim/report/export/xml_changes.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/config/properties/property_table.h"
#include "sim/io/documents/xml_outline.h"
#include "sim/io/documents/xml_writer.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

std::string_view queue_of_key(std::string_view key) { return look_up_key(key).value_or(KnownKey{}).queue; }

/// Where each property stands in the file.
class XmlLayout {
 public:
  explicit XmlLayout(const std::string& xml) : xml_{xml} {
    const std::optional<XmlElement> root = outline_xml(xml);
    if (!root || root->name != "configuration" || root->whole.ends_with("/>")) return;
    collect(*root);
    end_ = offset_of(root->content.data()) + root->content.size();
  }

  [[nodiscard]] bool is_usable() const { return end_ != std::string::npos; }

  void plan(const XmlChange& change, std::vector<Splice>& splices) const {
    const std::string_view queue = queue_of_key(change.key);
    for (auto each = stated_.rbegin(); each != stated_.rend(); ++each) {
      if (change.place == XmlChange::Place::kInPlace && each->key == change.key && !each->value.empty()) {
        for (const std::string_view piece : each->value) {
          const bool is_first = piece.data() == each->value.front().data();
          splices.push_back({offset_of(piece.data()), piece.size(), is_first ? xml_escaped(change.value) : ""});
        }
        return;
      }
      if (change.place == XmlChange::Place::kWithQueue && !queue.empty() && queue_of_key(each->key) == queue &&
          each->end != std::string::npos) {
        return splices.push_back(addition(change, past_line_comment(each->end), &*each));
      }
    }
    const std::size_t last = xml_.find_last_not_of(" \t\r\n", end_ - 1) + 1;
    splices.push_back(addition(change, last, stated_.empty() ? nullptr : &stated_.back()));
  }

 private:
  struct Stated {
    std::string key;
    std::vector<std::string_view> value;  ///< Comments may part it.
    std::size_t start;
    std::size_t end = std::string::npos;  ///< Unknown for one that is written with attributes.
    std::size_t name_start = 0;
  };

  [[nodiscard]] std::size_t offset_of(const char* place) const { return place - xml_.data(); }

  /// A comment on the rest of the line is about what precedes it.
  [[nodiscard]] std::size_t past_line_comment(std::size_t offset) const {
    const std::size_t next = xml_.find_first_not_of(" \t", offset);
    return xml_.compare(next, 4, "<!--") == 0 ? xml_.find("-->", next) + 3 : offset;
  }

  static std::vector<std::string_view> texts_of(const XmlElement& property, const char* field) {
    std::vector<std::string_view> texts;
    if (const XmlElement* child = property.child(field)) texts = child->texts();
    for (std::string_view& text : texts) text = strip_blanks(text);
    std::erase(texts, "");
    const std::string_view attribute = property.attribute(field);
    if (texts.empty() && !attribute.empty()) texts.push_back(attribute);
    return texts;
  }

  void collect(const XmlElement& parent) {
    for (const XmlElement& child : parent.children) {
      if (child.name == "configuration") collect(child);
      if (child.name != "property") continue;
      Stated& stated = stated_.emplace_back(Stated{"", texts_of(child, "value"), offset_of(child.whole.data())});
      for (const std::string_view piece : texts_of(child, "name")) stated.key += piece;
      const XmlElement* name = child.child("name");
      if (name == nullptr) continue;
      stated.name_start = offset_of(name->whole.data());
      stated.end = stated.start + child.whole.size();
    }
  }

  /// The line end and indentation before `offset`, or "" in the middle of a line.
  [[nodiscard]] std::string break_before(std::size_t offset) const {
    const std::size_t start = xml_.find_last_not_of(" \t", offset - 1);
    if (start == std::string::npos || xml_[start] != '\n') return "";
    return (start > 0 && xml_[start - 1] == '\r' ? "\r" : "") + xml_.substr(start, offset - start);
  }

  /// Laid out like `model`.
  [[nodiscard]] Splice addition(const XmlChange& change, std::size_t offset, const Stated* model) const {
    const std::string outer = model != nullptr ? break_before(model->start) : "\n  ";
    const std::string inner = model == nullptr        ? "\n    "
                              : model->name_start > 0 ? break_before(model->name_start)
                                                      : "";
    return {offset, 0,
            fmt::format("{0}<property>{1}<name>{2}</name>{1}<value>{3}</value>{4}</property>", outer, inner,
                        xml_escaped(change.key), xml_escaped(change.value), inner.empty() ? "" : outer)};
  }

  const std::string& xml_;

  std::vector<Stated> stated_;
  std::size_t end_ = std::string::npos;
};

}  // namespace

std::optional<std::vector<Splice>> plan_xml_changes(const std::string& xml, const std::vector<XmlChange>& changes) {
  const XmlLayout layout{xml};
  if (!layout.is_usable()) return {};
  std::vector<Splice> splices;
  for (const XmlChange& change : changes) layout.plan(change, splices);
  std::ranges::stable_sort(splices, {}, &Splice::offset);
  return splices;
}

}  // namespace fairway
