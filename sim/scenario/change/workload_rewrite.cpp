#include "sim/scenario/change/workload_rewrite.h"

#include <string>
#include <utility>

#include "sim/scenario/reading/app_reader.h"

namespace fairway {

void WorkloadRewrite::add(std::uint32_t index, AppSpec app) {
  if (apps_->size() == kMostApps)
    throw InputError{{scenario_.file},
                     "the changed workload has more than the limit of " + std::to_string(kMostApps) + " apps"};
  if (has(index)) app.submission.name += "~" + std::to_string(apps_->size());
  if (!has(index)) new_index_[index] = apps_->size();
  if (!app.after.empty()) after_.emplace_back(apps_->size(), std::exchange(app.after, {}));
  apps_->add(app);
}

void WorkloadRewrite::finish() {
  for (auto& [index, predecessors] : after_) {
    for (std::uint32_t& earlier : predecessors) earlier = new_index_[earlier];
    std::erase(predecessors, kGone);
    if (!predecessors.empty()) apps_->set_predecessors(index, std::move(predecessors));
  }
  apps_->index_names();
  for (ScenarioEvent& event : scenario_.events) {
    if (event.kill_app)
      event.kill_app = has(*event.kill_app) ? std::optional{new_index_[*event.kill_app]} : std::nullopt;
  }
  scenario_.workload = apps_;
}

}  // namespace fairway
