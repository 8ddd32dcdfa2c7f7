#pragma once

#include <iosfwd>
#include <map>
#include <vector>

#include "sim/engine/observer.h"
#include "sim/report/render/gapped_text.h"

namespace fairway {

/// Writes a row for each GPU of each container, in order of grant. It runs from the grant to the container's end.
class DevicesTable final : public Observer {
 public:
  explicit DevicesTable(std::ostream& out);

  void device_changed(const RunView& run, const DeviceChange& change) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void run_ended(const RunView& run) override;

 private:
  GappedText text_;
  std::map<ContainerId, std::vector<GappedText::Gap>> ends_;
};

}  // namespace fairway
