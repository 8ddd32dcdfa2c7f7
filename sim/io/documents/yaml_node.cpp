#include "sim/io/documents/yaml_node.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scheduler/base/quantities.h"
#include "scheduler/base/spelling.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr std::size_t kLongestName = 1000;

bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' '; }

bool same_word(std::string_view left, std::string_view right) {
  return left.size() == right.size() && strncasecmp(left.data(), right.data(), left.size()) == 0;
}

std::string describe(const YamlNode& node) {
  if (node.is_scalar()) return quote(node.text);
  if (node.is_null()) return "nothing";
  return node.is_list() ? "a list" : "a map";
}

std::string listed(std::span<const std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() ? "" : ", ").append(word);
  return text;
}

}  // namespace

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::size_t end = std::min(text.size(), kLongest);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // Not within a UTF-8 character.
  std::string shown{text.substr(0, end)};
  std::replace_if(shown.begin(), shown.end(), is_control, '?');
  return "'" + shown + (end < text.size() ? "...'" : "'");
}

std::string suggest(std::string_view typed, const std::vector<std::string>& known) {
  const auto nearest = typed.size() > kLongestName ? std::nullopt : nearest_word(typed, known);
  return nearest ? fmt::format("Did you mean '{}'?", *nearest) : "";
}

void fail_unknown_key(const YamlField& field, std::string_view what, std::span<const std::string_view> known) {
  std::string fix = suggest(field.key, {known.begin(), known.end()});
  if (field.key.find(':') != std::string_view::npos) fix = "Put a space after the colon.";
  if (fix.empty()) fix = fmt::format("The keys of {} are: {}.", what, listed(known));
  field.fail(fmt::format("unknown key {} in {}", quote(field.key), what), fix);
}

Origin YamlField::origin() const { return {*value->file, line}; }

void YamlField::fail(std::string cause, std::string fix) const {
  throw InputError{origin(), std::move(cause), std::move(fix)};
}

void YamlField::fail_expecting(std::string_view wanted, std::string fix) const {
  fail(fmt::format("{} must be {}, not {}", quote(key), wanted, describe(*value)), std::move(fix));
}

std::string_view YamlField::text() const {
  if (!value->is_scalar()) fail_expecting("a single value");
  return value->text;
}

std::string YamlField::name() const {
  const std::string_view name = value->text;
  if (!value->is_scalar() || name.empty() || std::any_of(name.begin(), name.end(), is_control)) {
    fail_expecting("a name");
  }
  if (name.size() > kLongestName) fail_expecting(fmt::format("a name of at most {} bytes", kLongestName));
  return std::string{name};
}

std::vector<std::string> YamlField::names() const {
  std::vector<std::string> names;
  for (const YamlNode* item : items()) names.push_back(YamlField{key, item, item->line}.name());
  return names;
}

bool YamlField::flag() const {
  for (const std::string_view word : {"true", "yes", "on", "1"}) {
    if (same_word(value->text, word)) return true;
  }
  for (const std::string_view word : {"false", "no", "off", "0"}) {
    if (same_word(value->text, word)) return false;
  }
  fail_expecting("true or false");
}

std::int64_t YamlField::whole(std::int64_t least, std::int64_t most) const {
  const auto number = parse_whole(value->text);
  if (!number || *number < least || *number > most) {
    fail_expecting(fmt::format("a whole number from {} to {}", least, most));
  }
  return *number;
}

double YamlField::number() const {
  double number = 0;
  const char* end = value->text.data() + value->text.size();
  const auto [stop, error] = std::from_chars(value->text.data(), end, number);
  if (error != std::errc{} || stop != end || !std::isfinite(number)) fail_expecting("a number");
  return number;
}

Millis YamlField::time() const {
  const auto time = parse_time(value->text);
  if (!time) fail_expecting("a time from 0 to 1,000 years", "Write it as 90s, 250ms, 15m, 1h30m or 2d.");
  return *time;
}

Millis YamlField::finite_time() const {
  const Millis result = time();
  if (result == kForever) fail_expecting("a finite time");
  return result;
}

std::int64_t YamlField::memory_mib() const {
  const auto memory = parse_memory_mib(value->text);
  if (!memory) {
    fail_expecting("an amount of memory below 2 PiB", "Write it as 512Mi, 4Gi or 1.5Ti. A bare number is MiB.");
  }
  return *memory;
}

std::string_view YamlField::one_of(std::span<const std::string_view> words) const {
  for (const std::string_view word : words) {
    if (same_word(strip_blanks(value->text), word)) return word;
  }
  fail_expecting("one of " + listed(words), suggest(value->text, {words.begin(), words.end()}));
}

std::span<const YamlNode* const> YamlField::items() const {
  if (value->is_list() || value->is_null()) return value->items;
  return {&value, 1};
}

std::span<const YamlField> YamlField::fields() const {
  if (!value->is_map() && !value->is_null()) fail_expecting("a map, as in {key: value}");
  return value->fields;
}

const YamlField& YamlNode::require(std::string_view key, std::string_view what) const {
  const YamlField* field = find(key);
  if (field == nullptr) fail(fmt::format("{} needs '{}'", what, key));
  return *field;
}

void YamlNode::check_keys(std::string_view what, std::span<const std::string_view> known) const {
  if (!is_map() && !is_null()) {
    fail(fmt::format("{} must be a map, not {}", what, describe(*this)),
         fmt::format("Write it as {{{}: ...}}, with a space after each colon.", known.front()));
  }
  for (const YamlField& field : fields) {
    if (std::find(known.begin(), known.end(), field.key) == known.end()) fail_unknown_key(field, what, known);
  }
}

void YamlNode::fail(std::string cause, std::string fix) const {
  throw InputError{origin(), std::move(cause), std::move(fix)};
}

template <class Item>
std::span<const Item> YamlArena::copy_items(std::span<const Item> items) {
  Item* copies = std::pmr::polymorphic_allocator<Item>{&memory_}.allocate(items.size());
  std::uninitialized_copy(items.begin(), items.end(), copies);
  return {copies, items.size()};
}

std::string_view YamlArena::copy(std::string_view text) {
  return {copy_items(std::span<const char>{text}).data(), text.size()};
}

YamlNode* YamlArena::make(YamlNode::Kind kind, int line) {
  return new (memory_.allocate(sizeof(YamlNode), alignof(YamlNode))) YamlNode{kind, false, line, file_};
}

const YamlNode* YamlArena::null(int line) { return make(YamlNode::Kind::kNull, line); }

const YamlNode* YamlArena::scalar(std::string_view text, int line, bool quoted) {
  YamlNode* node = make(YamlNode::Kind::kScalar, line);
  node->text = copy(text);
  node->quoted = quoted;
  return node;
}

const YamlNode* YamlArena::list(std::span<const YamlNode* const> items, int line) {
  YamlNode* node = make(YamlNode::Kind::kList, line);
  node->items = copy_items(items);
  return node;
}

const YamlNode* YamlArena::map(std::span<const YamlField> fields, int line) {
  YamlNode* node = make(YamlNode::Kind::kMap, line);
  node->fields = copy_items(fields);
  return node;
}

}  // namespace fairway
