#include "sim/io/documents/yaml_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/io/text/quantities.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }

bool is_plain(std::string_view text) {
  constexpr std::string_view kReserved[] = {"true", "false", "yes", "no", "on", "off", "null", "y", "n"};
  const auto is_safe = [](char letter) {
    return is_letter(letter) || is_digit(letter) || std::string_view{"_-./~"}.find(letter) != std::string_view::npos;
  };
  return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_safe) &&
         (text.size() > 5 || std::ranges::count(kReserved, lower_case(text)) == 0);
}

bool is_number_or_weight(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.ends_with('w')) text.remove_suffix(1);
  const bool looks_octal = text.size() > 1 && text[0] == '0' && text[1] != '.';
  return !text.empty() && is_digit(text.front()) && !looks_octal &&
         text.find_first_not_of("0123456789.") == std::string_view::npos;
}

/// JSON lets some characters through that YAML takes only as escapes.
std::string escape_unprintable(std::string_view json) {
  std::string yaml;
  while (!json.empty()) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned>(static_cast<unsigned char>(json[at])); };
    std::size_t length = 1;
    if (byte(0) == 0x7F) {
      yaml += "\\x7f";
    } else if (byte(0) == 0xC2 && byte(1) < 0xA0) {
      yaml += fmt::format("\\x{:02x}", byte(1));
      length = 2;
    } else if (json.starts_with("\uFFFE") || json.starts_with("\uFFFF") || json.starts_with("\u2028") ||
               json.starts_with("\u2029")) {
      yaml += fmt::format("\\u{:04x}", (byte(0) & 0xF) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F));
      length = 3;
    } else {
      yaml += json.front();
    }
    json.remove_prefix(length);
  }
  return yaml;
}

std::string amount_text(std::int64_t amount, std::int64_t scale) {
  if (amount % scale == 0) return std::to_string(amount / scale);
  return fmt::format("{}", static_cast<double>(amount) / static_cast<double>(scale));
}

}  // namespace

std::string yaml_text(std::string_view text) {
  if (is_plain(text)) return std::string{text};
  return escape_unprintable(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string yaml_value(std::string_view text) {
  return text == "true" || text == "false" || is_number_or_weight(text) ? std::string{text} : yaml_text(text);
}

std::string yaml_list(const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) list.append(list.empty() ? "" : ", ").append(yaml_text(text));
  return "[" + list + "]";
}

void YamlPairs::add(std::string_view key, std::string_view value) {
  pairs_.push_back(fmt::format("{}: {}", key, value));
}

void YamlPairs::text_unless(std::string_view key, std::string_view text, std::string_view usual) {
  if (text != usual) add(key, yaml_text(text));
}

void YamlPairs::time_unless(std::string_view key, Millis time, Millis usual) {
  if (time != usual) add(key, spell_time(time));
}

void YamlPairs::number_unless(std::string_view key, std::int64_t number, std::int64_t usual) {
  if (number != usual) add(key, std::to_string(number));
}

void YamlPairs::list(std::string_view key, const std::vector<std::string>& texts) {
  if (!texts.empty()) add(key, yaml_list(texts));
}

void YamlPairs::flag(std::string_view key, bool is_set) {
  if (is_set) add(key, "true");
}

void YamlPairs::size(const Resources& size, const ResourceTypes& types) {
  add("memory", spell_memory(size.memory_mib()));
  add("vcores", amount_text(size.vcores(), types.scale(kVcores)));
  if (size.gpus() != 0) add("gpus", amount_text(size.gpus(), types.scale(kGpus)));
  YamlPairs others;
  for (std::size_t type = kGpus + 1; type < types.size(); ++type) {
    others.number_unless(yaml_text(types.name(type)), size[type]);
  }
  if (!others.empty()) add("resources", others.in_braces());
}

std::string YamlPairs::joined(std::string_view separator) const {
  std::string text;
  for (const std::string& pair : pairs_) text.append(text.empty() ? "" : separator).append(pair);
  return text;
}

}  // namespace fairway
