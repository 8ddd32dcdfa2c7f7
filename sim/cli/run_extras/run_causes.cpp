#include "sim/cli/run_extras/run_causes.h"

#include "sim/report/run/causes_report.h"

namespace fairway {
namespace {

class CausesExtra final : public RunExtra {
 public:
  Option option() override { return {"--causes", "", "Total the causes of waiting by queue", &is_wanted_}; }
  [[nodiscard]] bool is_wanted() const override { return is_wanted_; }

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* /*file*/) override {
    options.observers.push_back(&totals_);
  }
  [[nodiscard]] Section section() const override { return causes_section(totals_); }
  void add_json(JsonMembers& members) const override { members.emplace_back("causes", causes_json(totals_)); }

 private:
  bool is_wanted_ = false;
  CauseTotals totals_;
};

}  // namespace

std::unique_ptr<RunExtra> make_causes_extra() { return std::make_unique<CausesExtra>(); }

}  // namespace fairway
