#include "sim/scenario/reading/scenario_parts.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "sim/scenario/reading/scheduler_reader.h"

namespace fairway {
namespace {

constexpr int kDeepestInclude = 16;
constexpr std::size_t kMostParts = 200;

}  // namespace

void ScenarioParts::read(const std::string& path, int depth) {
  std::error_code reported_by_open;
  // Two parts may both need a third.
  const std::string whole = std::filesystem::weakly_canonical(path, reported_by_open);
  if (std::ranges::count(paths_, whole) > 0) return;
  read(files_.emplace_back(path).byte_stream(), path, depth);
}

void ScenarioParts::read(std::istream& input, const std::string& path, int depth) {
  if (depth > kDeepestInclude || readers_.size() == kMostParts) {
    throw InputError{{path}, "the scenario has more than the limit of 200 parts, or 16 levels of them"};
  }
  std::error_code not_a_file;
  paths_.push_back(std::filesystem::weakly_canonical(path, not_a_file));
  YamlReader& yaml = readers_.emplace_back(input, path);
  yaml.stream_list("apps", on_app_);
  const YamlNode* root = yaml.next_document();
  if (root == nullptr || root->is_null()) {
    if (readers_.size() > 1) return;
    throw InputError{
        {path}, "the scenario is empty", "Add 'cluster: {nodes: [{count: 4, memory: 64Gi, vcores: 16}]}'."};
  }
  on_part_(*root, yaml);
  if (const YamlField* include = root->find("include")) {
    for (const std::string& name : include->names()) read(path_beside(path, name, *include), depth + 1);
  }
  joined_ = join(joined_, root, "");
}

const YamlNode* ScenarioParts::join(const YamlNode* under, const YamlNode* over, std::string_view key) {
  if (under == nullptr || under->is_null()) return over;
  if (over->is_null()) return under;
  if (key == "nodes" || key == "events" || key == "expect" || key == "config" || key == "shared-labels") {
    std::vector<const YamlNode*> items;
    for (const YamlNode* part : {under, over}) {
      const YamlField list{key, part};
      items.insert(items.end(), list.items().begin(), list.items().end());
    }
    return arena_.list(items, over->line);
  }
  if (!under->is_map() || !over->is_map()) return over;
  std::vector<YamlField> fields{under->fields.begin(), under->fields.end()};
  std::map<std::string_view, std::size_t> places;
  for (const YamlField& field : fields) places.emplace(field.key, places.size());
  for (const YamlField& field : over->fields) {
    const auto [place, is_new] = places.try_emplace(field.key, fields.size());
    if (is_new) fields.push_back(field);
    // A queue may have any name.
    if (!is_new)
      fields[place->second] = {
          field.key, join(fields[place->second].value, field.value, key == "queues" ? "" : field.key), field.line};
  }
  return arena_.map(fields, over->line);
}

void ScenarioParts::check_ends() {
  for (YamlReader& yaml : readers_) {
    while (const YamlNode* extra = yaml.next_document()) {
      if (!extra->is_null()) extra->fail("a second YAML document starts here", "Keep one scenario in each file.");
    }
  }
}

}  // namespace fairway
