#include "sim/io/documents/yaml_writer.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <cassert>
#include <ostream>

#include "scheduler/base/quantities.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }

/// yaml-cpp quotes only what would not parse. It leaves `no`, `1e3` and `<<` bare, which readers take for other things.
bool is_plain_word(std::string_view text) {
  constexpr std::string_view kReserved[] = {"true", "false", "yes", "no", "on", "off", "null", "y", "n"};
  const auto is_safe = [](char letter) {
    return is_letter(letter) || is_digit(letter) || std::string_view{"_-./~"}.find(letter) != std::string_view::npos;
  };
  return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_safe) &&
         (text.size() > 5 || std::ranges::count(kReserved, lower_case(text)) == 0);
}

/// As 12, -1, 0.5, 3w, 4Gi and 1h30m are; but not 010, 0x1f or 1e3, which a reader might spell another way.
bool is_amount(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const bool looks_octal = text.size() > 1 && text[0] == '0' && is_digit(text[1]);
  return !text.empty() && is_digit(text.front()) && !looks_octal &&
         text.find_first_not_of("0123456789.wdhmsMGTPi") == std::string_view::npos;
}

/// yaml-cpp leaves these as they are, though YAML forbids the first and breaks lines at the others.
bool needs_more_escapes(std::string_view text) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{"\x7F", "\u2028", "\u2029"},
                             [&](std::string_view letter) { return text.find(letter) != std::string_view::npos; });
}

std::string amount_text(std::int64_t amount, std::int64_t scale) {
  if (amount % scale == 0) return std::to_string(amount / scale);
  return fmt::format("{}", static_cast<double>(amount) / static_cast<double>(scale));
}

}  // namespace

struct YamlWriter::State {
  std::ostream& out;
  YAML::Emitter emitter{out};
  std::vector<YAML::EMITTER_MANIP> closers;
};

YamlWriter::YamlWriter(std::ostream& out) : state_{new State{out}} {}

YamlWriter::~YamlWriter() = default;

YamlWriter& YamlWriter::comment(std::string_view text) {
  std::string line{text};  // A comment has no escapes, so it keeps to printable ASCII.
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
  state_->emitter << YAML::Comment(line) << YAML::Newline;
  return *this;
}

YamlWriter& YamlWriter::open_map(Layout layout) {
  if (layout == kOneLine) state_->emitter << YAML::Flow;
  state_->emitter << YAML::BeginMap;
  state_->closers.push_back(YAML::EndMap);
  return *this;
}

YamlWriter& YamlWriter::open_list(Layout layout) {
  if (layout == kOneLine) state_->emitter << YAML::Flow;
  state_->emitter << YAML::BeginSeq;
  state_->closers.push_back(YAML::EndSeq);
  return *this;
}

YamlWriter& YamlWriter::close() {
  state_->emitter << state_->closers.back();
  state_->closers.pop_back();
  assert(state_->emitter.good());
  if (state_->closers.empty()) state_->out << '\n';
  return *this;
}

YamlWriter& YamlWriter::key(std::string_view key) {
  // YAML allows a key 1,024 characters unless it is marked, and an escape takes up to six for a byte.
  if (key.size() > (is_plain_word(key) ? 1000 : 160)) state_->emitter << YAML::LongKey;
  return text(key);
}

YamlWriter& YamlWriter::text(std::string_view text) {
  if (!is_plain_word(text)) {
    state_->emitter << YAML::DoubleQuoted;
    if (needs_more_escapes(text)) state_->emitter << YAML::EscapeNonAscii;
  }
  state_->emitter << std::string{text};
  return *this;
}

YamlWriter& YamlWriter::value(std::string_view text) {
  if (text != "true" && text != "false" && !is_amount(text)) return this->text(text);
  state_->emitter << std::string{text};
  return *this;
}

YamlWriter& YamlWriter::time(Millis time) { return value(spell_time(time)); }

YamlWriter& YamlWriter::texts(const std::vector<std::string>& texts) {
  open_list(kOneLine);
  for (const std::string& each : texts) text(each);
  return close();
}

void YamlWriter::text_unless(std::string_view key, std::string_view text, std::string_view usual) {
  if (text != usual) this->key(key).text(text);
}

void YamlWriter::time_unless(std::string_view key, Millis time, Millis usual) {
  if (time != usual) this->key(key).time(time);
}

void YamlWriter::number_unless(std::string_view key, std::int64_t number, std::int64_t usual) {
  if (number != usual) this->key(key).number(number);
}

void YamlWriter::list(std::string_view key, const std::vector<std::string>& texts) {
  if (!texts.empty()) this->key(key).texts(texts);
}

void YamlWriter::flag(std::string_view key, bool is_set) {
  if (is_set) this->key(key).value("true");
}

void YamlWriter::size(const Resources& size, const ResourceTypes& types) {
  key("memory").value(spell_memory(size.memory_mib()));
  key("vcores").value(amount_text(size.vcores(), types.scale(kVcores)));
  if (size.gpus() != 0) key("gpus").value(amount_text(size.gpus(), types.scale(kGpus)));
  bool has_others = false;
  for (std::size_t type = kGpus + 1; type < types.size(); ++type) {
    if (size[type] == 0) continue;
    if (!has_others) key("resources").open_map(kOneLine);
    has_others = true;
    key(types.name(type)).number(size[type]);
  }
  if (has_others) close();
}

}  // namespace fairway
