#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// A node's `gpu-links`: a preset, the output of `nvidia-smi topo -m`, or a file of it.
std::shared_ptr<const LinkMatrix> read_gpu_links(const YamlField& field, std::int64_t gpus);

/// An event's `fail-gpu`, `fail-store-writes` and `restart-node`, in that order.
std::vector<DeviceEvent> read_device_events(const YamlNode& event);

/// Throws for a device event whose node never exists.
void check_device_events(const Scenario& scenario);

}  // namespace fairway
