#include "sim/import/formats/formats.h"

#include <vector>

#include "sim/import/formats/kubernetes/manifest.h"

namespace fairway {

std::span<const Format> import_formats() {
  // The traces come before the configs, because some of them quote a config.
  static const std::vector<Format> formats{
      spark_format(),        rumen_format(),     sls_jobs_format(),   sls_synthetic_format(), rest_scheduler_format(),
      rest_cluster_format(), rest_apps_format(), rest_nodes_format(), sls_nodes_format(),     manager_log_format(),
      alibaba_format(),      job_table_format(), sinfo_format(),      swf_format(),           swim_format(),
      manifest_format(),     config_format(),
  };
  return formats;
}

}  // namespace fairway
