#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

#include "scheduler/config/properties/java_text.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {
namespace {

using Json = nlohmann::json;

/// Finds properties at any depth, since each tool wraps them differently: as the members of a "properties" object, as
/// members named "yarn.…", or as objects with a name and a value. It reads events, which keep order, repeats and lines.
class ConfigJsonReader final : public Json::json_sax_t {
 public:
  ConfigJsonReader(std::string_view text, std::string path)
      : text_{text}, path_{std::move(path)}, stream_{std::string{text}} {}

  std::vector<ConfigEntry> read() && {
    Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return std::move(entries_);
  }

  bool null() override { return true; }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& spelling) override { return scalar(spelling); }
  bool string(string_t& value) override { return scalar(value); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    levels_.back().member = java::trim(name);
    levels_.back().member_line = line();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    std::string_view cause = error.what();
    if (const auto colon = cause.find(": "); colon != std::string_view::npos) cause.remove_prefix(colon + 2);
    throw InputError{{path_, line()}, "not valid JSON: " + std::string{cause.substr(0, cause.find("; last read"))}};
  }

 private:
  /// An open object or array.
  struct Level {
    std::string name;  ///< The member of its parent that it is.
    std::size_t first_entry = 0;
    bool holds_attributes = false;  ///< Ambari lists flags under the names of properties.
    std::string member;
    int member_line = 0;
    std::string section;
    ConfigEntry pair;  ///< Filled if the object has a name and a value.
  };

  int line() {
    const auto offset = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    const std::string_view passed = text_.substr(counted_, offset - counted_);
    line_ += static_cast<int>(std::ranges::count(passed, '\n'));
    counted_ += passed.size();
    return line_;
  }

  bool open() {
    if (levels_.size() == kMaxConfigJsonDepth) {
      throw InputError{{path_, line()}, "JSON is nested more than " + std::to_string(kMaxConfigJsonDepth) + " deep"};
    }
    Level level{.first_entry = entries_.size()};
    if (!levels_.empty()) {
      const Level& parent = levels_.back();
      if (parent.member.starts_with("yarn.") && !parent.holds_attributes) {
        throw InputError{{path_, parent.member_line},
                         "the value of " + parent.member + " is a list or an object",
                         "give it as one string"};
      }
      level.name = parent.member;
      level.holds_attributes = parent.holds_attributes || level.name == "properties_attributes";
      if (level.name == "capacity-scheduler" || level.name.ends_with("-site")) level.section = level.name;
    }
    levels_.push_back(std::move(level));
    return true;
  }

  bool close() {
    Level& level = levels_.back();
    if (!level.pair.key.empty() && level.pair.value) {
      const std::vector<ConfigEntry> meant = cloudera_entries(level.pair);
      entries_.insert(entries_.end(), meant.begin(), meant.end());
      if (meant.empty()) entries_.push_back(std::move(level.pair));
    }
    for (std::size_t index = level.first_entry; index < entries_.size(); ++index) {
      if (entries_[index].section.empty()) entries_[index].section = level.section;
    }
    levels_.pop_back();
    return true;
  }

  bool scalar(const std::string& value) {
    if (levels_.empty() || levels_.back().holds_attributes) return true;
    Level& level = levels_.back();
    const std::string& member = level.member;
    const Origin origin{path_, level.member_line};
    if (member == "capacity-scheduler") {
      add_embedded_text(value, origin);
    } else if (level.name == "properties" || level.name == "Properties" || member.starts_with("yarn.") ||
               member.find(":yarn.") != std::string::npos) {
      // These tools write XML, where an empty value is none.
      entries_.push_back({member, value.empty() ? std::nullopt : std::optional{value}, false, origin});
      take_file_prefix(entries_.back());
    } else if (member == "type" || member == "Classification" || member == "classification") {
      level.section = value;
    } else if (member == "name" || member == "key") {
      level.pair.key = java::trim(value);
      level.pair.origin = origin;
    } else if (member == "value") {
      level.pair.value = value;
    } else if (member == "isFinal") {
      level.pair.is_final = value == "true";
    }
    return true;
  }

  /// Ambari may give the whole scheduler config as one string of `key=value` lines.
  void add_embedded_text(const std::string& text, const Origin& origin) {
    if (text.find('=') == std::string::npos) return;
    for (ConfigEntry& entry : parse_config_text(text, path_)) {
      entry.origin = origin;
      entries_.push_back(std::move(entry));
    }
  }

  std::string_view text_;
  std::string path_;
  std::istringstream stream_;
  std::size_t counted_ = 0;
  int line_ = 1;
  std::vector<Level> levels_;
  std::vector<ConfigEntry> entries_;
};

}  // namespace

std::vector<ConfigEntry> parse_config_json(std::string_view text, const std::string& path) {
  return ConfigJsonReader{text, path}.read();
}

}  // namespace fairway
