#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fairway {

/// The address of each task of each job, as TensorFlow describes a cluster. Bad input throws `InputError`.
class ClusterSpec {
 public:
  using Tasks = std::map<int, std::string>;

  /// A row of the ClusterDef form, which is sorted by job and then by index.
  struct Entry {
    std::string job;
    int index = 0;
    std::string address;
  };

  static ClusterSpec from_entries(const std::vector<Entry>& entries);
  [[nodiscard]] std::vector<Entry> entries() const;

  /// The dictionary form: a job is a list when its indices run from 0 without a gap, and else a map.
  static ClusterSpec from_json(std::string_view text);
  [[nodiscard]] std::string json() const;

  void add(const std::string& job, int index, std::string address);
  /// Adds a task after the job's last.
  void append(const std::string& job, std::string address);

  [[nodiscard]] const std::map<std::string, Tasks>& jobs() const { return jobs_; }
  [[nodiscard]] const std::string& address(const std::string& job, int index) const;
  [[nodiscard]] bool is_sparse() const;

  friend bool operator==(const ClusterSpec&, const ClusterSpec&) = default;

 private:
  std::map<std::string, Tasks> jobs_;
};

}  // namespace fairway
