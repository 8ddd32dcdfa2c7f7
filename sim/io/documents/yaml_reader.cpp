#include "sim/io/documents/yaml_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "sim/io/documents/yaml_events.h"

namespace fairway {
namespace {

constexpr std::string_view kMergeKey = "<<";

/// By its address, since a quoted "<<" is a key like any other.
bool is_merge(const YamlField& field) { return field.key.data() == kMergeKey.data(); }

const char* as_text(const yaml_char_t* text) { return reinterpret_cast<const char*>(text); }

bool spells_null(std::string_view text) {
  return text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
}

void refuse_repeated_keys(std::span<const YamlField> fields) {
  constexpr std::size_t kFewFields = 24;
  std::unordered_set<std::string_view> seen;
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (is_merge(*field) || (fields.size() > kFewFields && seen.insert(field->key).second)) continue;
    const auto first = std::find_if(
        fields.begin(), field, [&](const YamlField& other) { return other.key == field->key && !is_merge(other); });
    if (first == field) continue;
    field->fail(fmt::format("the key {} is given twice, first on line {}", quote(field->key), first->line),
                "Remove one of them, or look for a missing '- ' before a new list item.");
  }
}

/// A map's own keys win, then those of earlier merges.
std::vector<YamlField> resolve_merges(std::span<const YamlField> fields) {
  std::unordered_set<std::string_view> taken;
  for (const YamlField& field : fields) taken.insert(field.key);
  std::vector<YamlField> result;
  for (const YamlField& field : fields) {
    if (!is_merge(field)) {
      result.push_back(field);
      continue;
    }
    for (const YamlNode* source : field.items()) {
      if (!source->is_map()) field.fail_expecting("a map or a list of maps, as in <<: *defaults");
      for (const YamlField& merged : source->fields) {
        if (taken.insert(merged.key).second) result.push_back(merged);
      }
    }
  }
  return result;
}

}  // namespace

class YamlReader::Builder {
 public:
  Builder(std::istream& input, std::string file) : file_{std::move(file)}, events_{input, file_} {}

  const YamlNode* next_document() {
    for (auto type = events_.advance(); type != YAML_DOCUMENT_START_EVENT; type = events_.advance()) {
      if (type == YAML_STREAM_END_EVENT || type == YAML_NO_EVENT) return nullptr;
    }
    anchors_.clear();
    keys_with_anchors.clear();
    document_.clear();
    held_in_document_ = 0;
    events_.advance();
    return build(document_, 0);
  }

  std::string streamed_key;
  std::function<void(const YamlNode&)> visit_item;
  std::set<std::string, std::less<>> keys_with_anchors;

 private:
  struct Anchor {
    const YamlNode* node = nullptr;
    std::int64_t values = 0;  ///< With aliases expanded.
    int height = 0;
  };

  [[noreturn]] void fail(std::string cause, std::string fix = {}) const {
    throw InputError{{file_, events_.line()}, std::move(cause), std::move(fix)};
  }

  [[nodiscard]] const yaml_char_t* anchor_name() const {
    const yaml_event_t& event = events_.current();
    if (event.type == YAML_SCALAR_EVENT) return event.data.scalar.anchor;
    return event.type == YAML_MAPPING_START_EVENT ? event.data.mapping_start.anchor : event.data.sequence_start.anchor;
  }

  /// Builds the value that starts at the current event.
  const YamlNode* build(YamlArena& arena, int depth) {
    if (events_.current().type == YAML_ALIAS_EVENT) return follow_alias(depth);
    if (anchor_name() == nullptr) return build_written(arena, depth);

    const std::string name = as_text(anchor_name());
    const std::int64_t values_before = written_ + aliased_;
    const int deepest_before = std::exchange(deepest_, depth);
    const YamlNode* node = build_written(document_, depth);  // It must outlive a streamed item.
    anchors_[name] = {node, written_ + aliased_ - values_before, deepest_ - depth};
    deepest_ = std::max(deepest_, deepest_before);
    ++anchors_defined_;
    return node;
  }

  const YamlNode* follow_alias(int depth) {
    const std::string name = as_text(events_.current().data.alias.anchor);
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end()) {
      fail(fmt::format("the alias {} has no anchor before it", quote("*" + name)),
           "Define the anchor with & earlier in the file, and not around its own alias.");
    }
    reach(depth + anchor->second.height);
    ++written_;
    aliased_ += anchor->second.values;
    if (aliased_ > kAliasAllowance + kAliasedPerWritten * written_) {
      fail(fmt::format("aliases expand past the limit of {} values and {} for each value written", kAliasAllowance,
                       kAliasedPerWritten),
           "Do not nest aliases of lists of aliases.");
    }
    return anchor->second.node;
  }

  void reach(int depth) {
    if (depth > kDeepestNesting) fail(fmt::format("values are nested past the limit of {} levels", kDeepestNesting));
    deepest_ = std::max(deepest_, depth);
  }

  const YamlNode* build_written(YamlArena& arena, int depth) {
    reach(depth);
    ++written_;
    ++(&arena == &document_ ? held_in_document_ : held_in_item_);
    if (held_in_document_ + held_in_item_ > kMostValuesHeld) {
      fail(fmt::format("the document holds more than the limit of {} values", kMostValuesHeld));
    }
    const yaml_event_t& event = events_.current();
    if (event.type == YAML_MAPPING_START_EVENT) return build_map(arena, depth);
    if (event.type == YAML_SEQUENCE_START_EVENT) return build_list(arena, depth);

    const std::string_view text{as_text(event.data.scalar.value), event.data.scalar.length};
    if (text.size() > kLongestScalar) fail("a value is longer than the limit of 4 MiB");
    const bool quoted = event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return !quoted && spells_null(text) ? arena.null(events_.line()) : arena.scalar(text, events_.line(), quoted);
  }

  const YamlNode* build_list(YamlArena& arena, int depth) {
    const int line = events_.line();
    const std::size_t first = open_items_.size();
    while (events_.advance() != YAML_SEQUENCE_END_EVENT) {
      const YamlNode* item = build(arena, depth + 1);
      open_items_.push_back(item);
    }
    const YamlNode* list = arena.list(std::span{open_items_}.subspan(first), line);
    open_items_.resize(first);
    return list;
  }

  const YamlNode* build_map(YamlArena& arena, int depth) {
    const int line = events_.line();
    const std::size_t first = open_fields_.size();
    bool merges = false;
    while (events_.advance() != YAML_MAPPING_END_EVENT) {
      const int key_line = events_.line();
      const YamlNode* key = build(arena, depth + 1);
      if (!key->is_scalar())
        key->fail("a key must be a plain word", "Look for a stray bracket or an unfilled template.");
      const bool merges_here = !key->quoted && key->text == kMergeKey;
      merges = merges || merges_here;
      events_.advance();
      const YamlNode* value = depth == 0 ? build_section(key->text) : build(arena, depth + 1);
      open_fields_.push_back({merges_here ? kMergeKey : key->text, value, key_line});
    }
    const auto fields = std::span{open_fields_}.subspan(first);
    refuse_repeated_keys(fields);
    const YamlNode* map = merges ? arena.map(resolve_merges(fields), line) : arena.map(fields, line);
    open_fields_.resize(first);
    return map;
  }

  /// The value of a top-level key.
  const YamlNode* build_section(std::string_view key) {
    const int line = events_.line();
    if (visit_item && key == streamed_key && events_.current().type == YAML_SEQUENCE_START_EVENT) {
      while (events_.advance() != YAML_SEQUENCE_END_EVENT) {
        visit_item(*build(item_, 2));
        item_.clear();
        held_in_item_ = 0;
      }
      return document_.list({}, line);
    }
    const std::int64_t anchors_before = anchors_defined_;
    const YamlNode* value = build(document_, 1);
    if (anchors_defined_ != anchors_before) keys_with_anchors.emplace(key);
    return value;
  }

  std::string file_;
  YamlEvents events_;
  YamlArena document_{file_};
  YamlArena item_{file_};
  std::unordered_map<std::string, Anchor> anchors_;
  // The children so far of every open list and map, innermost last.
  std::vector<const YamlNode*> open_items_;
  std::vector<YamlField> open_fields_;

  std::int64_t written_ = 0;
  std::int64_t aliased_ = 0;
  std::int64_t anchors_defined_ = 0;
  std::int64_t held_in_document_ = 0;
  std::int64_t held_in_item_ = 0;
  int deepest_ = 0;
};

YamlReader::YamlReader(std::istream& input, std::string file)
    : builder_{std::make_unique<Builder>(input, std::move(file))} {}

YamlReader::~YamlReader() = default;

void YamlReader::stream_list(std::string key, std::function<void(const YamlNode&)> visit) {
  builder_->streamed_key = std::move(key);
  builder_->visit_item = std::move(visit);
}

const YamlNode* YamlReader::next_document() { return builder_->next_document(); }

bool YamlReader::defines_anchors(std::string_view key) const { return builder_->keys_with_anchors.contains(key); }

}  // namespace fairway
