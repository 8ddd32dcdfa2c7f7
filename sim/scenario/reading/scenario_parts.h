#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_reader.h"
#include "sim/io/files/input_file.h"

namespace fairway {

/// The files that a scenario is made of, and their sections joined into one document. Throws `InputError`.
class ScenarioParts {
 public:
  /// `on_app` gets each app that a part lists. `on_part` gets each part whole, with its reader.
  ScenarioParts(const std::string& path, std::function<void(const YamlNode&)> on_app,
                std::function<void(const YamlNode&, const YamlReader&)> on_part)
      : arena_{path}, on_app_{std::move(on_app)}, on_part_{std::move(on_part)} {}

  /// Reads the part, with those that it includes beneath it, and lays it over what was read before.
  void read(std::istream& input, const std::string& path, int depth = 0);
  void read(const std::string& path, int depth = 0);
  /// Maps are joined key by key, and lists one after the other. Of anything else, the later wins.
  [[nodiscard]] const YamlNode& joined() const { return *joined_; }
  /// Once the document has served: throws if a part's file goes on.
  void check_ends();

 private:
  const YamlNode* join(const YamlNode* under, const YamlNode* over, std::string_view key);

  YamlArena arena_;
  std::function<void(const YamlNode&)> on_app_;
  std::function<void(const YamlNode&, const YamlReader&)> on_part_;
  std::deque<InputFile> files_;
  std::deque<YamlReader> readers_;
  std::vector<std::string> paths_;
  const YamlNode* joined_ = nullptr;
};

}  // namespace fairway
