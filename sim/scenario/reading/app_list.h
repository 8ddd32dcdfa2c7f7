#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/scenario/reading/app_reader.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/workload/packed_workload.h"

namespace fairway {

/// Takes apps one at a time, and settles what concerns several once all are in.
class AppList {
 public:
  explicit AppList(SizeReader& sizes) : sizes_{sizes} {}

  void add(const YamlNode& map);
  /// If the apps were submitted on dates, makes the first of those time 0.
  void start_dates_at_zero();
  /// Repeats the apps that recur, and resolves `after`.
  std::shared_ptr<PackedWorkload> finish(Millis until);

  [[nodiscard]] bool has_gangs() const { return has_gangs_; }
  /// Warns of racks and nodes that stages prefer and the cluster never has.
  void check_places(const Scenario& scenario, const Warn& warn) const;

 private:
  /// Where the occurrences of a recurring app lie in the workload.
  struct Series {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Millis every = 0;
  };

  [[nodiscard]] Origin origin_of(const AppSpec& app) const { return {files_[app.file], app.line}; }
  void refuse_duplicates();
  void expand_recurrences(Millis until);
  [[nodiscard]] std::int64_t occurrences(const AppSpec& app, const Recurrence& recurrence, Millis until) const;
  void link();
  [[nodiscard]] std::uint32_t predecessor(std::uint32_t index, const std::string& name) const;

  SizeReader& sizes_;
  std::vector<std::string> files_;
  std::shared_ptr<PackedWorkload> workload_ = std::make_shared<PackedWorkload>();
  std::map<std::uint32_t, std::vector<std::string>> after_;
  std::map<std::uint32_t, Recurrence> recurrences_;
  std::map<std::string, Series> series_by_name_;
  std::map<std::uint32_t, Series> series_by_first_;
  // Each with the line that first names it.
  std::map<std::string, int> racks_;
  std::map<std::string, int> nodes_;
  bool has_gangs_ = false;
};

/// "Did you mean…" among the first apps of a workload.
std::string suggest_app(std::string_view typed, const Workload& workload);

}  // namespace fairway
