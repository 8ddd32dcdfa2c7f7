#include "sim/io/documents/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/io/documents/yaml_reader.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

/// Feeds the parser byte by byte, so that the file knows the line.
struct ByteIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  InputFile* file = nullptr;
  std::size_t* token_bytes = nullptr;

  char operator*() const { return static_cast<char>(file->peek()); }
  ByteIterator& operator++() {
    if (++*token_bytes > InputFile::kLongestLine) file->fail("a value is longer than the limit of 32 MiB");
    file->skip_byte();
    return *this;
  }
  /// Only ever compared with the end.
  bool operator==(const ByteIterator& /*end*/) const { return file->peek() == EOF; }
};

/// The handler of nlohmann's SAX interface.
class TreeBuilder {
 public:
  TreeBuilder(const JsonReader& reader, InputFile& file) : reader_{reader}, file_{file} {}

  ByteIterator bytes() { return {&file_, &token_bytes_}; }

  bool null() { return skips(0) || add(arena().null(file_.line())); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
  bool number_float(double value, const std::string& text) {
    return scalar(text.find_first_of("eE") == std::string::npos ? text : fmt::format("{:f}", value));
  }
  bool string(const std::string& text) { return skips(0) || add(arena().scalar(text, file_.line(), true)); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool key(const std::string& text) {
    if (is_skipping_) return true;
    fields_.push_back({arena().copy(text), nullptr, file_.line()});
    is_skipping_ = std::ranges::count(reader_.skipped_keys, text) > 0;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return skips(1) || open({Open::kMap, fields_.size(), file_.line()}); }
  bool end_object() {
    if (skips(-1)) return true;
    const Open map = close();
    const YamlNode* node = arena().map(std::span{fields_}.subspan(map.first), map.line);
    fields_.resize(map.first);
    return add(node);
  }
  bool start_array(std::size_t /*size*/) {
    if (skips(1)) return true;
    if (open_.empty()) return open({Open::kObjects});
    const bool streams = !is_streaming_ && open_.back().kind == Open::kMap &&
                         std::ranges::count(reader_.streamed_keys, fields_.back().key) > 0;
    is_streaming_ = is_streaming_ || streams;
    return open({streams ? Open::kStreamed : Open::kList, items_.size(), file_.line()});
  }
  bool end_array() {
    if (skips(-1)) return true;
    const Open list = close();
    if (list.kind == Open::kObjects) return true;
    if (list.kind == Open::kStreamed) is_streaming_ = false;
    const YamlNode* node = arena().list(std::span{items_}.subspan(list.first), list.line);
    items_.resize(list.first);
    return add(node);
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
    std::string_view cause = error.what();  // Its position is of this object, not of the file.
    if (file_.peek() == EOF && !open_.empty() && cause.find("unexpected '") == std::string_view::npos) {
      file_.note_cut("the JSON ends before its last bracket closes", "The file seems cut off: save it again.");
      return false;
    }
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    file_.fail(fmt::format("invalid JSON: {}", cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200))));
  }

 private:
  struct Open {
    enum Kind { kMap, kList, kStreamed, kObjects } kind;
    std::size_t first = 0;
    int line = 0;
  };

  YamlArena& arena() { return is_streaming_ ? item_ : object_; }
  bool scalar(std::string_view text) { return skips(0) || add(arena().scalar(text, file_.line())); }

  /// Whether this event, which goes `deeper` by so many levels, belongs to a skipped value.
  bool skips(int deeper) {
    if (!is_skipping_) return false;
    token_bytes_ = 0;
    skipped_depth_ += deeper;
    is_skipping_ = skipped_depth_ > 0;
    return is_skipping_ || add(arena().null(file_.line()));
  }

  bool open(const Open& container) {
    if (open_.size() == YamlReader::kDeepestNesting) {
      file_.fail(fmt::format("values are nested past the limit of {} levels", open_.size()));
    }
    open_.push_back(container);
    return true;
  }

  Open close() {
    const Open container = open_.back();
    open_.pop_back();
    return container;
  }

  bool add(const YamlNode* node) {
    token_bytes_ = 0;
    if (++(is_streaming_ ? held_in_item_ : held_in_object_) > YamlReader::kMostValuesHeld) {
      file_.fail(fmt::format("an object holds more than the limit of {} values", YamlReader::kMostValuesHeld));
    }
    switch (open_.empty() ? Open::kObjects : open_.back().kind) {
      case Open::kMap:
        fields_.back().value = node;
        break;
      case Open::kList:
        items_.push_back(node);
        break;
      case Open::kStreamed:
        reader_.on_item(fields_.back().key, *node);
        item_.clear();
        held_in_item_ = 0;
        break;
      case Open::kObjects:
        if (!node->is_map()) node->fail("expected a JSON object here", "The start of the file may be missing.");
        reader_.on_object(*node);
        object_.clear();
        held_in_object_ = 0;
        break;
    }
    return true;
  }

  const JsonReader& reader_;
  InputFile& file_;
  YamlArena object_{file_.path()};
  YamlArena item_{file_.path()};
  std::vector<Open> open_;
  std::vector<YamlField> fields_;
  std::vector<const YamlNode*> items_;
  bool is_streaming_ = false;
  bool is_skipping_ = false;
  std::int64_t skipped_depth_ = 0;
  std::int64_t held_in_object_ = 0;
  std::int64_t held_in_item_ = 0;
  std::size_t token_bytes_ = 0;
};

}  // namespace

void JsonReader::read(InputFile& file) const {
  TreeBuilder builder{*this, file};
  for (int next = file.peek(); next != EOF; next = file.peek()) {
    if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
      file.skip_byte();
    } else {
      nlohmann::json::sax_parse(builder.bytes(), builder.bytes(), &builder, nlohmann::json::input_format_t::json,
                                /*strict=*/false, /*ignore_comments=*/true);
    }
  }
}

bool looks_like_json(std::string_view head) {
  head = strip_blanks(head);
  if (head.starts_with('[')) head = strip_blanks(head.substr(1));
  return head.starts_with('{');
}

}  // namespace fairway
