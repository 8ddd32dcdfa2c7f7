#pragma once

#include <yaml.h>

#include <cstddef>
#include <exception>
#include <istream>
#include <string>

namespace fairway {

/// libyaml's events, one at a time, with its errors as `InputError`.
class YamlEvents {
 public:
  YamlEvents(std::istream& input, const std::string& file);
  ~YamlEvents();
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;

  yaml_event_type_t advance();
  [[nodiscard]] const yaml_event_t& current() const { return event_; }
  [[nodiscard]] int line() const { return static_cast<int>(event_.start_mark.line) + 1; }

 private:
  static int read(void* self, unsigned char* buffer, std::size_t size, std::size_t* size_read);
  [[noreturn]] void fail() const;

  std::istream& input_;
  const std::string& file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::size_t bytes_since_event_ = 0;
  std::exception_ptr read_failure_;
};

}  // namespace fairway
