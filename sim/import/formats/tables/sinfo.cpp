// Slurm's nodes, as sinfo -N -o '%N|%c|%m|%G' lists them.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/base/quantities.h"
#include "sim/import/findings.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/csv_reader.h"
#include "sim/io/documents/json_reader.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/cluster_reader.h"

namespace fairway {
namespace {

/// "gpu[01-03,07],login" is five hosts.
std::vector<std::string> expand_hosts(std::string_view list, const Origin& origin) {
  std::vector<std::string> hosts;
  while (!list.empty()) {
    const std::size_t open = std::min(list.find_first_of("[,"), list.size());
    const bool has_ranges = list.substr(open).starts_with('[');
    const std::size_t close = has_ranges ? std::min(list.find(']'), list.size() - 1) + 1 : open;
    const std::size_t end = std::min(list.find(',', close), list.size());
    if (!has_ranges) hosts.emplace_back(list.substr(0, end));
    for (const std::string& range : split_list(list.substr(open, close - open), "[],")) {
      const std::string first = range.substr(0, range.find('-'));
      const std::optional<std::int64_t> from = parse_whole(first);
      const std::optional<std::int64_t> to = parse_whole(range.substr(range.find('-') + 1));
      if (!from || !to || *to - *from + std::ssize(hosts) > ClusterReader::kMostNodes)
        throw InputError{origin, quote(range) + " is not a range of hosts"};
      for (std::int64_t number = *from; number <= *to; ++number) {
        hosts.push_back(
            fmt::format("{}{:0{}}{}", list.substr(0, open), number, first.size(), list.substr(close, end - close)));
      }
    }
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return hosts;
}

/// From "gpu:a100:4(S:0-1),shard:16".
void read_gres(std::string gres, NodeSpec& node) {
  for (std::size_t open = gres.find('('); open != std::string::npos; open = gres.find('(')) {
    gres.erase(open, std::min(gres.find(')', open), gres.size() - 1) + 1 - open);
  }
  for (const std::string& entry : split_list(gres)) {
    const std::vector<std::string> parts = split_list(entry, ":");
    if (parts.size() < 2 || parts.front() != "gpu") continue;
    node.size += size_of(0, 0, std::clamp<std::int64_t>(parse_whole(parts.back()).value_or(1), 0, 1024));
    if (parts.size() > 2) node.gpu_model = parts[1];
  }
}

class SinfoImporter final : public Importer {
 public:
  explicit SinfoImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    const auto is_header = [](const CsvReader::Cells& titles) {
      return std::ranges::count(titles, "cpus") > 0 && std::ranges::count(titles, "memory") > 0;
    };
    CsvReader csv{file, is_header, "NODELIST|CPUS|MEMORY|GRES, as sinfo -N -o '%N|%c|%m|%G' prints"};
    while (csv.next()) findings_.bad_records.attempt("row", [&] { add_nodes(csv, {file.path(), csv.line()}); });
  }

 private:
  void add_nodes(const CsvReader& csv, const Origin& origin) {
    const auto cell = [&](std::string_view title) {
      return csv.find_column(title) ? csv.cell(csv.find_column(title).value_or(0)) : "";
    };
    const auto amount = [&](std::string_view title, std::int64_t most) {
      // A plus marks the least of several nodes' amounts.
      const std::optional<std::int64_t> value = parse_whole(cell(title).substr(0, cell(title).find('+')));
      if (!value || *value < 1 || *value > most)
        throw InputError{origin, fmt::format("'{}' must be a whole number, not {}", title, quote(cell(title)))};
      return *value;
    };
    const std::string state = lower_case(cell("state"));
    if (state.starts_with("down") || state.starts_with("drain"))
      return findings_.notes.skipped("row", "of nodes that are down or drained");
    NodeSpec node{.size = size_of(amount("memory", kMostMemoryMib), amount("cpus", kMostCores))};
    read_gres(cell("gres"), node);
    if (node.size.gpus() > 0) findings_.types.declare(ResourceTypes::kGpuName);
    for (const std::string& host :
         expand_hosts(cell("nodelist").empty() ? cell("hostnames") : cell("nodelist"), origin)) {
      if (!known_.insert(host).second) continue;  // A node is listed once for each of its partitions.
      node.name = host;
      findings_.nodes.push_back(node);
      findings_.notes.read("node", "");
    }
  }

  Findings& findings_;
  std::set<std::string> known_;
};

}  // namespace

Format sinfo_format() {
  return {"sinfo", "Slurm's list of nodes",
          [](std::string_view head) {
            const std::string start = lower_case(head.substr(0, 1024));
            const auto has = [&](std::string_view title) { return start.find(title) != std::string::npos; };
            return (has("nodelist") || has("hostnames")) && has("cpus") && has("memory") && !looks_like_json(head);
          },
          make_importer<SinfoImporter>};
}

}  // namespace fairway
