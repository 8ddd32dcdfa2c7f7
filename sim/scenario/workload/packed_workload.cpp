#include "sim/scenario/workload/packed_workload.h"

#include <algorithm>

#include "sim/scenario/reading/size_reader.h"
#include "sim/scenario/workload/app_packing.h"

namespace fairway {
namespace {

std::uint32_t hash_of(std::string_view name) { return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name)); }

}  // namespace

void PackedWorkload::add(const AppSpec& app) {
  if (!app.after.empty()) dependent_apps_.push_back(size());
  has_recorded_times_ = has_recorded_times_ || app.recorded.start || app.recorded.end;
  names_.push_back({hash_of(app.submission.name), size()});
  entries_.push_back({bytes_.size(), app.submit});
  scratch_.clear();
  pack_app(app, scratch_);
  bytes_.append(scratch_);
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> PackedWorkload::index_names() {
  std::sort(names_.begin(), names_.end());
  std::optional<std::pair<std::uint32_t, std::uint32_t>> repeat;
  for (std::size_t place = 1; place < names_.size(); ++place) {
    const NameKey key = names_[place];
    if (key.hash != names_[place - 1].hash || (repeat && repeat->second < key.index)) continue;
    const std::uint32_t first = find(app(key.index).submission.name).value_or(key.index);
    if (first != key.index) repeat = {first, key.index};
  }
  return repeat;
}

void PackedWorkload::set_predecessors(std::uint32_t index, std::vector<std::uint32_t> predecessors) {
  dependent_apps_.push_back(index);
  predecessors_[index] = std::move(predecessors);
}

AppSpec PackedWorkload::app(std::uint32_t index) const {
  const std::uint64_t start = entries_[index].offset;
  const std::uint64_t end = index + 1 < size() ? entries_[index + 1].offset : bytes_.size();
  AppSpec app = unpack_app(bytes_.read(start, end - start));
  if (const auto found = predecessors_.find(index); found != predecessors_.end()) app.after = found->second;
  if (origin_ != 0) shift_times(app, -origin_);
  if (drops_fractions_) {
    if (app.submission.master) to_whole_units(app.submission.master->size);
    for (StageSpec& stage : app.stages) to_whole_units(stage.request.size);
  }
  return app;
}

std::optional<std::uint32_t> PackedWorkload::find(std::string_view name) const {
  const std::uint32_t hash = hash_of(name);
  auto key = std::lower_bound(names_.begin(), names_.end(), NameKey{hash, 0});
  for (; key != names_.end() && key->hash == hash; ++key) {
    if (app(key->index).submission.name == name) return key->index;
  }
  return std::nullopt;
}

}  // namespace fairway
