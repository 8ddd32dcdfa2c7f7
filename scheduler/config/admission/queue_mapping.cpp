#include "scheduler/config/admission/queue_mapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "scheduler/config/admission/first_match_mapping.h"
#include "scheduler/config/admission/mapping_targets.h"
#include "scheduler/config/properties/java_text.h"

namespace fairway {
namespace {

/// Rules that set the default from itself could double it each time.
constexpr std::size_t kLongestDefault = 4096;

std::string without_dots(const std::string& name) { return boost::replace_all_copy(name, ".", "_dot_"); }

/// One app's way through the rules.
class Mapper {
 public:
  Mapper(const QueueTree& tree, const Submission& submission, std::span<const std::string> groups)
      : tree_{tree},
        submission_{submission},
        groups_{groups},
        variables_{{{"%secondary_group", groups.size() == 1 ? std::optional<std::string>{""} : std::nullopt},
                    {"%primary_group", groups.empty() ? std::nullopt : std::optional{without_dots(groups.front())}},
                    {"%application", submission.name},
                    {"%specified", submission.queue == "default" ? "" : submission.queue},
                    {"%default", "root.default"},
                    {"%user", without_dots(submission.user)}}} {}

  /// Empty when the next rule is to be tried.
  std::optional<Mapping> apply(const MappingRule& rule) {
    if (!matches(rule)) return {};
    if (rule.action == MappingRule::Action::kReject)
      return Mapping{.refusal = fmt::format("{} rejects it", rule.title)};
    if (rule.action == MappingRule::Action::kSetDefault) {
      variables_[kDefault].value = expand_text(rule.target).substr(0, kLongestDefault);
      return {};
    }
    const MappingTarget target = resolve_target(tree_, expand_path(rule.target), rule.may_create);
    if (target.problem.empty()) return Mapping{.path = target.path};
    if (rule.fallback == MappingRule::Fallback::kSkip) return {};
    const std::string failure = fmt::format("{} sends it to {}, but {}", rule.title, rule.target, target.problem);
    if (rule.fallback == MappingRule::Fallback::kReject) return Mapping{.refusal = failure};
    const MappingTarget fallback = resolve_target(tree_, expand_path("%default"), false);
    if (fallback.problem.empty()) return Mapping{.path = fallback.path};
    return Mapping{.refusal =
                       fmt::format("{}; it would go to the default queue instead, but {}", failure, fallback.problem)};
  }

 private:
  struct Variable {
    std::string_view name;
    std::optional<std::string> value;
  };
  static constexpr std::size_t kDefault = 4;

  [[nodiscard]] bool matches(const MappingRule& rule) const {
    if (rule.match == MappingRule::Match::kEveryone) return true;
    const std::string wanted = expand_text(rule.pattern);
    if (rule.match == MappingRule::Match::kGroup) return std::ranges::find(groups_, wanted) != groups_.end();
    return wanted == (rule.match == MappingRule::Match::kUser ? submission_.user : submission_.name);
  }

  [[nodiscard]] std::string expand_text(std::string text) const {
    if (text.find('%') == std::string::npos) return text;
    for (const Variable& variable : variables_) {
      if (variable.value) boost::replace_all(text, variable.name, *variable.value);
    }
    return text;
  }

  /// Here a variable counts only as a whole part.
  [[nodiscard]] std::string expand_path(std::string_view pattern) const {
    std::string path;
    for (const std::string& part : java::split(pattern, '.')) {
      const auto* variable = std::ranges::find(variables_, part, &Variable::name);
      if (part == "%secondary_group" && groups_.size() > 1) {
        path += first_secondary_group_under(path);
      } else {
        path += variable != variables_.end() ? variable->value.value_or(part) : part;
      }
      path += '.';
    }
    if (!path.empty()) path.pop_back();
    return path;
  }

  [[nodiscard]] std::string first_secondary_group_under(const std::string& prefix) const {
    for (const std::string& group : groups_.subspan(1)) {
      if (group != groups_.front() && tree_.find(prefix + without_dots(group))) return without_dots(group);
    }
    return {};
  }

  const QueueTree& tree_;
  const Submission& submission_;
  std::span<const std::string> groups_;
  std::array<Variable, 6> variables_;  ///< Longest name first, the order in which Hadoop replaces them.
};

}  // namespace

void check_mapping_rules(const QueueTree& tree) {
  for (const MappingRule& rule : tree.context().mappings.rules) {
    if (rule.action != MappingRule::Action::kPlace) continue;
    const std::string problem = tree.context().mappings.first_match_decides ? problem_with_first_match(tree, rule)
                                                                            : problem_with_pattern(tree, rule.target);
    if (problem.empty()) continue;
    throw InputError{rule.origin, fmt::format("{} sends apps to {}, but {}", rule.title, rule.target, problem),
                     "name a leaf queue by its full path, or let its parent create queues"};
  }
}

Mapping map_to_queue(const QueueTree& tree, const Submission& submission, std::span<const std::string> groups) {
  const MappingRules& mappings = tree.context().mappings;
  if (mappings.first_match_decides) return map_by_first_match(tree, submission, groups);
  if (mappings.rules.empty() || (submission.queue != "default" && !mappings.override_named_queue)) return {};
  Mapper mapper{tree, submission, groups};
  for (const MappingRule* rule : rules_for(mappings, submission.user, groups, submission.name)) {
    if (std::optional<Mapping> mapping = mapper.apply(*rule)) return *mapping;
  }
  return {};
}

}  // namespace fairway
