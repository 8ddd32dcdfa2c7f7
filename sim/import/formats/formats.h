#pragma once

#include "sim/import/importer.h"

namespace fairway {

Format rest_apps_format();
Format rest_nodes_format();
Format rest_cluster_format();
Format rest_scheduler_format();
Format manager_log_format();
Format spark_format();
Format sls_jobs_format();
Format sls_nodes_format();
Format sls_synthetic_format();
Format rumen_format();
Format swf_format();
Format swim_format();
Format alibaba_format();
Format job_table_format();
Format sinfo_format();
Format config_format();

}  // namespace fairway
