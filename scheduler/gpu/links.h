#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairway {

enum class LinkChoice : std::uint8_t { kPack, kSpread };

/// The cost of the link between each pair of a node's GPUs.
class LinkMatrix {
 public:
  /// A choice may try every subset of the devices.
  static constexpr int kMaxDevices = 20;

  explicit LinkMatrix(int size) : size_{size}, weights_(static_cast<std::size_t>(size) * size) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int weight(int from, int to) const { return weights_[from * size_ + to]; }
  void set_weight(int from, int to, int weight) { weights_[from * size_ + to] = weights_[to * size_ + from] = weight; }

 private:
  int size_;
  std::vector<int> weights_;
};

/// YARN's weight for a link as `nvidia-smi topo -m` names it, in upper case: "NV2", "PHB", "SYS".
std::optional<int> link_weight(std::string_view link);

/// The links of a common machine with `gpus` devices. Empty for an unknown name, or a size that it does not come in.
std::optional<LinkMatrix> preset_links(std::string_view name, int gpus);
std::vector<std::string> link_preset_names();

/// The `count` of `free` (ascending) whose links cost least in sum, or most for `kSpread`. Ties go to the lowest list.
std::vector<int> choose_by_links(const LinkMatrix& links, std::span<const int> free, int count, LinkChoice choice);

}  // namespace fairway
