#include "bench/placement/trace.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>

#include "scheduler/placement/placer.h"

namespace fairway {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// The published files quote nothing.
std::vector<Row> read_rows(const std::string& path) {
  std::ifstream file{path};
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error{"cannot read " + path};
  const std::vector<std::string> columns = split(line, ',');
  std::vector<Row> rows;
  while (std::getline(file, line)) {
    std::vector<std::string> cells = split(line, ',');
    cells.resize(columns.size());
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < columns.size(); ++column) row[columns[column]] = cells[column];
  }
  return rows;
}

/// `std::shuffle` differs between standard libraries.
template <class Item>
void shuffle(std::vector<Item>& items, std::mt19937_64& random) {
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random() % left]);
}

/// The pods, by index, shuffled and then padded or thinned until they ask for `target`.
std::vector<std::size_t> draw_arrivals(const std::vector<Request>& pods, std::int64_t target, std::mt19937_64& random) {
  std::vector<std::size_t> arrivals;
  std::int64_t asked = 0;
  for (const Request& pod : pods) {
    arrivals.push_back(arrivals.size());
    asked += pod.size.gpus();
  }
  shuffle(arrivals, random);
  if (asked > target) {
    for (; asked > target; arrivals.pop_back()) asked -= pods[arrivals.back()].size.gpus();
    return arrivals;
  }
  while (true) {
    const std::size_t drawn = random() % pods.size();
    if (asked + std::min(pods[drawn].size.gpus(), kWholeGpu) > target) return arrivals;
    arrivals.push_back(drawn);
    asked += pods[drawn].size.gpus();
  }
}

}  // namespace

Trace read_trace(const std::string& folder, const std::string& name) {
  Trace trace;
  for (Row& row : read_rows(folder + "/openb_node_list_gpu_node.csv")) {
    trace.nodes.push_back({.total = Resources::of(std::stoll(row["memory_mib"]), std::stoll(row["cpu_milli"]),
                                                  std::stoll(row["gpu"]) * kWholeGpu),
                           .gpu_model = row["model"]});
  }
  const std::string pod_list = folder + "/openb_pod_list_" + name + ".csv";
  for (Row& row : read_rows(pod_list)) {
    trace.pods.push_back({.size = Resources::of(std::stoll(row["memory_mib"]), std::stoll(row["cpu_milli"]),
                                                std::stoll(row["num_gpu"]) * std::stoll(row["gpu_milli"])),
                          .gpu_models = split(row["gpu_spec"], '|')});
  }
  return trace;
}

double allocation_percent(const Trace& trace, const std::string& placement, std::uint64_t seed) {
  std::mt19937_64 random{seed};
  std::int64_t capacity = 0;
  for (const Node& node : trace.nodes) capacity += node.total.gpus();
  const std::vector<std::size_t> arrivals = draw_arrivals(trace.pods, capacity * 13 / 10, random);
  std::vector<Node> nodes = trace.nodes;
  shuffle(nodes, random);

  ResourceTypes types;
  types.allow_fractions();
  Placer placer{placement, types, random()};
  for (const Node& node : nodes) placer.add_node(node);
  std::vector<ShapeId> shapes;
  for (const Request& pod : trace.pods) {
    shapes.push_back(placer.intern(pod.size, kDefaultPartition, pod.gpu_models));
    placer.expect(shapes.back(), 1);
  }

  const auto percent = [&](std::int64_t gpus) {
    return 100 * static_cast<double>(gpus) / static_cast<double>(capacity);
  };
  std::int64_t arrived = 0;
  std::int64_t allocated = 0;
  double sum = 0;
  int samples = 0;
  for (const std::size_t pod : arrivals) {
    arrived += trace.pods[pod].size.gpus();
    if (const auto spot = placer.choose(shapes[pod])) {
      placer.take(shapes[pod], *spot);
      allocated += trace.pods[pod].size.gpus();
    }
    if (std::lround(percent(arrived)) == 130) {
      sum += percent(allocated);
      ++samples;
    }
  }
  return sum / samples;
}

}  // namespace fairway
