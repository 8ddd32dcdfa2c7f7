#include "sim/cli/run_extras/run_fairness.h"

#include "sim/report/run/fairness_report.h"

namespace fairway {
namespace {

class FairnessExtra final : public RunExtra {
 public:
  Option option() override {
    return {"--fairness", "", "Compare queues with their ideal shares, and count stranded GPUs", &is_wanted_};
  }
  [[nodiscard]] bool is_wanted() const override { return is_wanted_; }

  void prepare(const Scenario& scenario, RunOptions& options, std::ostream* /*file*/) override {
    meter_ = std::make_unique<FairnessMeter>(scenario.types);
    options.observers.push_back(meter_.get());
  }
  [[nodiscard]] Section section() const override { return fairness_section(*meter_); }
  void add_json(JsonMembers& members) const override { members.emplace_back("fairness", fairness_json(*meter_)); }

 private:
  bool is_wanted_ = false;
  std::unique_ptr<FairnessMeter> meter_;
};

}  // namespace

std::unique_ptr<RunExtra> make_fairness_extra() { return std::make_unique<FairnessExtra>(); }

}  // namespace fairway
