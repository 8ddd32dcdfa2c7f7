#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/check/check_report.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

std::string percent(double fraction) { return fmt::format("{:.4g}%", fraction * 100); }

std::string count_cell(std::optional<std::int64_t> count) { return count ? describe_count(*count) : "?"; }

/// One partition's tree. With a cluster each counted resource has a column; without, one column holds a share.
class TreeTable {
 public:
  TreeTable(const CheckReport& report, const PartitionLimits& partition) : report_{report}, partition_{partition} {
    for (std::size_t type = 0; partition.total && type < (report.counts_every_resource ? report.types.size() : 1);
         ++type) {
      if ((*partition.total)[type] > 0) shown_types_.push_back(type);
    }
  }

  void print(std::ostream& out) const {
    Table table{columns()};
    for (const QueueLimits& queue : partition_.queues) table.add_row(row(queue));
    write_text(out, table);
  }

 private:
  [[nodiscard]] std::vector<Table::Column> columns() const {
    std::vector<Table::Column> columns{{"queue", Table::kNames}};
    const auto add_extent = [&](const std::string& name) {
      if (!partition_.total) columns.push_back({name});
      for (const std::size_t type : shown_types_) {
        const std::string title = type == kMemory ? "memory" : type == kGpus ? "GPUs" : report_.types.name(type);
        columns.push_back({title, Table::kFigures, name});
      }
    };
    if (partition_.total) columns.push_back({"share", Table::kFigures, "guaranteed"});
    add_extent("guaranteed");
    add_extent("maximum");
    if (!report_.preempts) return columns;
    add_extent("one user");
    if (partition_.total) {
      columns.push_back({"all", Table::kFigures, "masters"});
      columns.push_back({"user", Table::kFigures, "masters"});
    } else {
      columns.push_back({"masters"});
    }
    columns.push_back({"apps"});
    return columns;
  }

  void add_extent(const Extent& extent, Table::Row& cells) const {
    const ResourceTypes& types = report_.types;
    const Resources amount = extent.amount.value_or(Resources{});
    if (!partition_.total)
      cells.emplace_back(extent.fraction ? percent(*extent.fraction) : types.describe(kMemory, amount.memory_mib()));
    for (const std::size_t type : shown_types_) {
      const double count = static_cast<double>(amount[type]) / static_cast<double>(types.scale(type));
      cells.emplace_back(type == kMemory ? types.describe(type, amount[type]) : fmt::format("{:.15g}", count));
    }
  }

  [[nodiscard]] Table::Row row(const QueueLimits& queue) const {
    const auto depth = static_cast<std::size_t>(std::ranges::count(queue.path, '.'));
    std::string name = std::string(2 * depth, ' ') + queue.path.substr(queue.path.rfind('.') + 1);
    if (queue.creates_queues) name += " (creates queues)";
    if (queue.is_stopped) name += " (stopped)";
    Table::Row cells{name};
    if (partition_.total) cells.emplace_back(describe_percent(queue.guaranteed.fraction.value_or(0)));
    add_extent(queue.guaranteed, cells);
    add_extent(queue.maximum, cells);
    if (!queue.leaf) return cells;
    add_extent(queue.leaf->one_user, cells);
    if (partition_.total) {
      cells.emplace_back(count_cell(queue.leaf->master_count));
      cells.emplace_back(count_cell(queue.leaf->master_count_per_user));
    } else {
      add_extent(queue.leaf->masters, cells);
    }
    cells.emplace_back(count_cell(queue.leaf->max_apps));
    return cells;
  }

  const CheckReport& report_;
  const PartitionLimits& partition_;
  std::vector<std::size_t> shown_types_;
};

void write_trees(std::ostream& out, const CheckReport& report) {
  bool is_sized = false;
  for (const PartitionLimits& partition : report.partitions) {
    std::string title = report.partitions.size() == 1 ? "Cluster" : "Nodes without a label";
    if (!partition.label.empty()) title = "Label " + partition.label;
    is_sized = partition.total.has_value();
    out << printable(partition.total ? title + ": " + report.types.describe(*partition.total) : title) << "\n\n";
    TreeTable{report, partition}.print(out);
    out << '\n';
  }
  if (!report.preempts) return;
  out << (report.counts_every_resource ? "Every resource counts." : "Only memory counts.")
      << (*report.preempts ? " Preemption is on.\n" : " Preemption is off.\n");
  if (is_sized) {
    out << printable(fmt::format("Masters: how many of {} may run on an idle cluster, in all and for one user.",
                                 report.types.describe(report.master_size)))
        << '\n';
  } else {
    out << "For amounts and the number of masters, add --cluster count=20,memory=128Gi,vcores=32.\n";
  }
  out << '\n';
}

void write_findings(std::ostream& out, const std::vector<Finding>& findings) {
  for (auto first = findings.begin(); first != findings.end();) {
    const FindingKind kind = first->kind;
    const auto last = std::find_if(first, findings.end(), [&](const Finding& each) { return each.kind != kind; });
    // The tree already shows each user's reach.
    const std::ptrdiff_t shown =
        std::min<std::ptrdiff_t>(last - first, kind == FindingKind::kUnreachableMaximum ? 3 : 20);
    for (auto finding = first; finding != first + shown; ++finding) {
      Diagnostic diagnostic = finding->diagnostic;
      diagnostic.cause = printable(fmt::format("{} [{}]", diagnostic.cause, name_of(kind)));
      out << printable_lines(diagnostic.text()) << '\n';
    }
    if (first + shown != last)
      out << fmt::format("and {} more like these [{}]; --json lists them all\n", last - first - shown, name_of(kind));
    out << '\n';
    first = last;
  }
}

}  // namespace

void write_check_text(std::ostream& out, const CheckReport& report) {
  write_trees(out, report);
  write_findings(out, report.findings);
  if (report.refusal) return;
  const auto count = static_cast<std::int64_t>(report.findings.size());
  out << (count == 0 ? "No findings" : count_of(count, "finding")) << ".\n";
}

}  // namespace fairway
