#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/cli/command.h"
#include "sim/report/run/run_json.h"
#include "sim/report/run/summary.h"

namespace fairway {

/// Something more that `run` gives for one scenario when a flag asks for it, such as a table or a further report.
/// The calls after `is_wanted` come in this order, and only if it is.
class RunExtra {
 public:
  virtual ~RunExtra() = default;

  /// The flag, which points into this object.
  virtual Option option() = 0;
  [[nodiscard]] virtual bool is_wanted() const = 0;
  [[nodiscard]] virtual bool needs_use_by_user() const { return false; }
  /// The file that it writes, if any. `run` opens it before the work, and commits it once all has gone well.
  [[nodiscard]] virtual std::optional<std::string> path() const { return {}; }

  /// Before the run. `file` is null without a `path`, and else lives until the end.
  virtual void prepare(const Scenario& /*scenario*/, RunOptions& /*options*/, std::ostream* /*file*/) {}
  virtual void finish(const Scenario& /*scenario*/, const Evaluation& /*evaluation*/) {}
  /// Adds to the summary or, with `--json`, to the document.
  [[nodiscard]] virtual Section section() const { return {}; }
  virtual void add_json(JsonMembers& /*members*/) const {}
  /// False if its section differs from one run to the next, which keeps it out of files.
  [[nodiscard]] virtual bool is_repeatable() const { return true; }
  /// Last, once the summary has every extra's section.
  virtual void retell(const RunAccount& /*run*/) {}
};

/// An extra whose flag names the file to write.
class FileExtra : public RunExtra {
 public:
  FileExtra(std::string flag, std::string help) : flag_{std::move(flag)}, help_{std::move(help)} {}

  Option option() override { return {flag_, "FILE", help_, &path_}; }
  [[nodiscard]] bool is_wanted() const override { return !path_.empty(); }
  [[nodiscard]] std::optional<std::string> path() const override { return path_; }

 private:
  std::string flag_;
  std::string help_;
  std::string path_;
};

/// Every extra, in the order of the help and of the output.
std::vector<std::unique_ptr<RunExtra>> all_run_extras();

}  // namespace fairway
