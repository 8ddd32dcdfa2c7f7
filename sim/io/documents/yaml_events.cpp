#include "sim/io/documents/yaml_events.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

/// Refuses an endless value before libyaml has gathered it.
constexpr std::size_t kMostBytesPerEvent = std::size_t{64} << 20;

std::string likely_fix(std::string_view problem, std::string_view context) {
  const auto mentions = [&](std::string_view part) {
    return problem.find(part) != std::string_view::npos || context.find(part) != std::string_view::npos;
  };
  if (mentions("tab character") || mentions("cannot start any token")) {
    return "Indent with spaces, not tabs, and quote a value that starts with @, % or `.";
  }
  if (mentions("flow ")) return "Look for a missing comma or closing bracket.";
  if (mentions("quoted scalar")) return "Look for a missing closing quote or a stray backslash.";
  if (mentions("an alias")) return "Put a value that starts with * in quotes.";
  if (mentions("expected ':'")) return "Write 'key: value', with a space after the colon.";
  return "Check the indentation here, and quote a value that contains ': '.";
}

}  // namespace

YamlEvents::YamlEvents(std::istream& input, const std::string& file) : input_{input}, file_{file} {
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc{};
  yaml_parser_set_input(&parser_, &YamlEvents::read, this);
}

YamlEvents::~YamlEvents() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

yaml_event_type_t YamlEvents::advance() {
  yaml_event_delete(&event_);
  bytes_since_event_ = 0;
  if (yaml_parser_parse(&parser_, &event_) == 0) fail();
  return event_.type;
}

int YamlEvents::read(void* self, unsigned char* buffer, std::size_t size, std::size_t* size_read) {
  auto& events = *static_cast<YamlEvents*>(self);
  try {  // An exception must not cross libyaml's C frames.
    const Origin origin{events.file_, static_cast<int>(events.parser_.mark.line) + 1};
    events.input_.read(reinterpret_cast<char*>(buffer), static_cast<std::streamsize>(size));
    if (events.input_.bad()) throw InputError{origin, "cannot read the file"};
    *size_read = static_cast<std::size_t>(events.input_.gcount());
    events.bytes_since_event_ += *size_read;
    if (events.bytes_since_event_ > kMostBytesPerEvent) {
      throw InputError{origin, "one value or comment is longer than the limit of 64 MiB"};
    }
    return 1;
  } catch (...) {
    events.read_failure_ = std::current_exception();
    return 0;
  }
}

void YamlEvents::fail() const {
  if (read_failure_) std::rethrow_exception(read_failure_);
  if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc{};
  if (parser_.error == YAML_READER_ERROR) {
    // The decoder runs ahead of the scanner, and stops at the bad byte.
    const auto lines_ahead = std::count(parser_.buffer.pointer, parser_.buffer.last, '\n');
    throw InputError{{file_, static_cast<int>(parser_.mark.line + lines_ahead) + 1},
                     fmt::format("this is not UTF-8 text: {}", parser_.problem),
                     "Save the file as UTF-8."};
  }
  std::string cause = fmt::format("invalid YAML: {}", parser_.problem);
  const std::string_view context = parser_.context == nullptr ? "" : parser_.context;
  if (!context.empty()) cause += fmt::format(" {}", context);
  if (!context.empty() && parser_.context_mark.line != parser_.problem_mark.line) {
    cause += fmt::format(" that starts on line {}", parser_.context_mark.line + 1);
  }
  throw InputError{
      {file_, static_cast<int>(parser_.problem_mark.line) + 1}, cause, likely_fix(parser_.problem, context)};
}

}  // namespace fairway
