#include "sim/analysis/measures/critical_path.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/topological_sort.hpp>
#include <iterator>
#include <utility>

namespace fairway {

std::vector<std::uint32_t> critical_path(const Workload& workload, const Metrics& metrics) {
  const std::vector<AppMetrics>& apps = metrics.apps;
  std::vector<std::pair<std::size_t, std::size_t>> waits;
  for (const std::uint32_t app : workload.dependent_apps()) {
    if (!apps[app].was_submitted()) continue;
    waits.emplace_back(app,
                       std::ranges::max(workload.app(app).after, {}, [&](auto other) { return apps[other].ended; }));
  }
  if (waits.empty()) return {};

  const boost::compressed_sparse_row_graph<> graph{boost::edges_are_sorted, waits.begin(), waits.end(), apps.size()};
  std::vector<std::size_t> predecessors_first;
  boost::topological_sort(graph, std::back_inserter(predecessors_first));
  const auto is_first = [&](std::size_t app) { return out_degree(app, graph) == 0; };
  const auto predecessor = [&](std::size_t app) { return *adjacent_vertices(app, graph).first; };

  std::vector<Millis> chain_start(apps.size());
  std::pair<Millis, std::size_t> longest{-1, 0};
  for (const std::size_t app : predecessors_first) {
    chain_start[app] = is_first(app) ? apps[app].submitted : chain_start[predecessor(app)];
    if (!is_first(app)) longest = std::max(longest, {std::min(apps[app].ended, metrics.end) - chain_start[app], app});
  }
  std::vector<std::uint32_t> path{static_cast<std::uint32_t>(longest.second)};
  while (!is_first(path.back())) path.push_back(static_cast<std::uint32_t>(predecessor(path.back())));
  std::ranges::reverse(path);
  return path;
}

}  // namespace fairway
