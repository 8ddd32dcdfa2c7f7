#include <map>
#include <set>

#include "sim/report/check/check_report.h"
#include "sim/report/render/csv.h"

namespace fairway {

void write_queues_table(std::ostream& out, const Scenario& scenario, const StartingQueues& starting) {
  std::set<std::string_view> labels;
  for (const NodeSpec& node : scenario.nodes) labels.insert(node.label);
  std::map<std::string_view, std::size_t> partitions;
  for (std::size_t index = 0; index < starting.partitions.size(); ++index) {
    if (labels.contains(starting.partitions[index].label)) partitions[starting.partitions[index].label] = index;
  }
  std::map<std::string_view, const QueueSummary*> queues;
  for (const QueueSummary& queue : starting.queues) {
    if (queue.live) queues[queue.path] = &queue;
  }

  CsvWriter csv{out,
                "queue,label,guaranteed_mb,guaranteed_vcores,guaranteed_gpus,maximum_mb,maximum_vcores,maximum_gpus,"
                "am_limit_mb,max_apps,max_apps_per_user"};
  for (const auto& [path, queue] : queues) {
    for (const auto& [label, partition] : partitions) {
      const QueueSummary::Share& share = queue->shares[partition];
      csv.text(path).text(label);
      for (const Resources& amount : {share.guaranteed, share.maximum}) {
        for (const std::size_t type : {kMemory, kVcores, kGpus}) csv.amount(amount[type], scenario.types.scale(type));
      }
      if (queue->is_leaf) {
        csv.number(share.master_limit.memory_mib()).number(queue->max_apps).number(queue->max_apps_per_user);
      } else {
        csv.number({}).number({}).number({});
      }
      csv.end_row();
    }
  }
}

}  // namespace fairway
