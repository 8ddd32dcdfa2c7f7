#include "tests/config/test_tree.h"

#include <stdexcept>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/queues/queue_refresh.h"

namespace fairway::testing {
namespace {

constexpr Resources kPartitionSize = Resources::of(102'400, 100);

std::vector<Partition> partitions(const Resources& unlabelled) {
  return {{.total = unlabelled}, {.label = "gpu", .total = kPartitionSize}};
}

}  // namespace

Properties parse_properties(std::string_view lines) {
  Properties properties;
  int number = 0;
  for (const std::string& line : java::trimmed_parts(lines, '\n')) {
    const std::size_t equals = line.find('=');
    const std::string prefix{line.starts_with("yarn.") ? "" : kCapacityPrefix};
    properties.set(prefix + line.substr(0, equals), line.substr(equals + 1), {"test.conf", ++number});
  }
  return properties;
}

std::string refusal_of(std::string_view lines) {
  try {
    const TestTree tree{lines};
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

TestTree::TestTree(std::string_view lines) : tree{parse_properties(lines), {}, partitions(kPartitionSize)} {}

QueueId TestTree::id(std::string_view name) const {
  if (const std::optional<QueueId> found = tree.find(name)) return *found;
  throw std::out_of_range{"no queue " + std::string{name}};
}

void TestTree::resize(const Resources& unlabelled) { tree.resize(partitions(unlabelled)); }

AppPlacement TestTree::place(const Submission& submission) {
  return place_app(tree, submission, {groups, tree.scheduler().maximum_allocation, 0, [](QueueId) {}});
}

std::string TestTree::destination(const std::string& user, const std::string& queue, const std::string& app) {
  const AppPlacement placement = place({.name = app, .queue = queue, .user = user});
  return placement.refusal ? std::string{name_of(placement.refusal->cause)} : tree.queues()[placement.leaf].path;
}

std::string TestTree::refresh(std::string_view changes) {
  Properties properties = *tree.context().properties;
  properties.override_with(parse_properties(changes));
  const std::optional<Diagnostic> refusal = refresh_queues(tree, properties, *this);
  return refusal ? refusal->text() : "";
}

int TestTree::app_count(QueueId queue) const {
  int count = 0;
  for (const auto& [leaf, since] : busy_since) {
    for (QueueId above = leaf; above != kNoId; above = tree.queues()[above].parent) count += above == queue ? 1 : 0;
  }
  return count;
}

std::optional<Millis> TestTree::oldest_submission(QueueId leaf) const {
  return busy_since.contains(leaf) ? std::optional{busy_since.at(leaf)} : std::nullopt;
}

}  // namespace fairway::testing
