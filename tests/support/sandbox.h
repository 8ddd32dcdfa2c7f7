#pragma once

// Runs the whole program in this process, on files in a temporary folder.

#include <string>
#include <string_view>
#include <vector>

namespace fairway::testing {

/// A temporary folder, removed with all that it holds.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] std::string path(const std::string& name = {}) const { return folder_ + "/" + name; }
  /// Makes any folders that `name` needs, and returns the file's path.
  std::string write(const std::string& name, std::string_view text);
  [[nodiscard]] std::string read(const std::string& name) const;
  /// Of the top folder, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::string folder_;
};

struct Invocation {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] bool printed(std::string_view words) const { return out.find(words) != std::string::npos; }
  [[nodiscard]] bool complained(std::string_view words) const { return err.find(words) != std::string::npos; }
};

/// `fairway ARGUMENTS…`
Invocation invoke_fairway(const std::vector<std::string>& arguments);

}  // namespace fairway::testing
