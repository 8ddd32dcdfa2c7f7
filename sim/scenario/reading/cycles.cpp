#include "sim/scenario/reading/cycles.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>

namespace fairway {
namespace {

using Graph = boost::compressed_sparse_row_graph<>;

/// Keeps the path from the search's root; an edge back into it closes a cycle.
class CycleFinder : public boost::default_dfs_visitor {
 public:
  explicit CycleFinder(std::vector<std::size_t>& cycle) : cycle_{&cycle} {}

  void discover_vertex(std::size_t vertex, const Graph& /*graph*/) { path_.push_back(vertex); }
  void finish_vertex(std::size_t /*vertex*/, const Graph& /*graph*/) { path_.pop_back(); }
  void back_edge(Graph::edge_descriptor edge, const Graph& graph) {
    if (cycle_->empty()) cycle_->assign(std::find(path_.begin(), path_.end(), target(edge, graph)), path_.end());
  }

 private:
  std::vector<std::size_t> path_;
  std::vector<std::size_t>* cycle_;
};

}  // namespace

std::optional<Cycle> find_cycle(const std::vector<Dependency>& dependencies,
                                const std::function<std::string(std::size_t)>& name_of) {
  // Most files name only what comes earlier, and need no graph.
  if (std::ranges::all_of(dependencies, [](Dependency edge) { return edge.second < edge.first; })) return std::nullopt;

  std::size_t vertices = 0;
  for (const auto& [from, to] : dependencies) vertices = std::max({vertices, from + 1, to + 1});
  const Graph graph{boost::edges_are_unsorted_multi_pass, dependencies.begin(), dependencies.end(), vertices};
  std::vector<std::size_t> members;
  std::vector<boost::default_color_type> colours(vertices);
  boost::depth_first_search(graph, CycleFinder{members}, colours.data());
  if (members.empty()) return std::nullopt;

  Cycle cycle{members.front()};
  for (const std::size_t member : members) cycle.text += name_of(member) + " -> ";
  cycle.text += name_of(members.front());
  return cycle;
}

}  // namespace fairway
