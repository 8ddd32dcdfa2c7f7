#pragma once

#include "sim/import/importer.h"

namespace fairway {

/// Volcano's Job and Queue, and Kubeflow's PyTorchJob, TFJob and MPIJob.
Format manifest_format();

}  // namespace fairway
