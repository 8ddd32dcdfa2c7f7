#include "sim/training/cluster_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

bool is_list(const ClusterSpec::Tasks& tasks) { return tasks.rbegin()->first + 1 == std::ssize(tasks); }

int task_index(const std::string& job, const std::string& text) {
  int index = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, index).ptr != end || index < 0) {
    throw InputError{{}, fmt::format("job {} has a task index that is no whole number: {}", job, text)};
  }
  return index;
}

}  // namespace

ClusterSpec ClusterSpec::from_entries(const std::vector<Entry>& entries) {
  ClusterSpec spec;
  for (const Entry& entry : entries) spec.add(entry.job, entry.index, entry.address);
  return spec;
}

std::vector<ClusterSpec::Entry> ClusterSpec::entries() const {
  std::vector<Entry> rows;
  for (const auto& [job, tasks] : jobs_) {
    for (const auto& [index, address] : tasks) rows.push_back({job, index, address});
  }
  return rows;
}

ClusterSpec ClusterSpec::from_json(std::string_view text) {
  const auto jobs = nlohmann::json::parse(text, nullptr, false);
  if (!jobs.is_object()) throw InputError{{}, "a cluster spec must be a JSON object of jobs"};
  ClusterSpec spec;
  for (const auto& job : jobs.items()) {
    // The keys of a list's items are their positions.
    for (const auto& task : job.value().items()) {
      if (!job.value().is_structured() || !task.value().is_string()) {
        throw InputError{{}, fmt::format("job {} must be a list or a map of addresses", job.key())};
      }
      spec.add(job.key(), task_index(job.key(), task.key()), task.value());
    }
  }
  return spec;
}

std::string ClusterSpec::json() const {
  auto jobs = nlohmann::ordered_json::object();
  for (const auto& [job, tasks] : jobs_) {
    for (const auto& [index, address] : tasks) {
      if (is_list(tasks)) {
        jobs[job].push_back(address);
      } else {
        jobs[job][std::to_string(index)] = address;
      }
    }
  }
  return jobs.dump();
}

void ClusterSpec::add(const std::string& job, int index, std::string address) {
  if (!jobs_[job].emplace(index, std::move(address)).second) {
    throw InputError{{}, fmt::format("job {} has task {} twice", job, index)};
  }
}

void ClusterSpec::append(const std::string& job, std::string address) {
  const Tasks& tasks = jobs_[job];
  add(job, tasks.empty() ? 0 : tasks.rbegin()->first + 1, std::move(address));
}

const std::string& ClusterSpec::address(const std::string& job, int index) const {
  const auto tasks = jobs_.find(job);
  if (tasks == jobs_.end()) throw InputError{{}, fmt::format("the cluster has no job {}", job)};
  const auto task = tasks->second.find(index);
  if (task == tasks->second.end()) throw InputError{{}, fmt::format("job {} has no task {}", job, index)};
  return task->second;
}

bool ClusterSpec::is_sparse() const {
  return !std::ranges::all_of(jobs_, [](const auto& job) { return is_list(job.second); });
}

}  // namespace fairway
