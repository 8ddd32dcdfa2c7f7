#include "sim/cli/program.h"

#include <unistd.h>

#include <iostream>
#include <new>
#include <stdexcept>

#include "sim/cli/command.h"
#include "sim/cli/parser.h"
#include "sim/cli/warning_log.h"
#include "sim/cli/wrong_file.h"
#include "sim/io/files/file_claims.h"
#include "sim/io/files/output_file.h"
#include "sim/io/text/printable.h"

namespace fairway {
namespace {

constexpr std::string_view kOutOfMemory =
    "error: out of memory\n  fix: allow the process more, run fewer --jobs, or simulate fewer containers at once\n";

/// An exception would need memory itself.
[[noreturn]] void end_for_lack_of_memory() {
  OutputFile::remove_drafts();
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kOutOfMemory.data(), kOutOfMemory.size());
  _exit(static_cast<int>(ExitCode::kBadInput));
}

ExitCode dispatch(const std::vector<std::string>& arguments, Console& console) {
  const FileClaims claims;
  if (&console.out == &std::cout) claim_file("/dev/stdout", "standard output");
  const std::vector<std::unique_ptr<Command>> commands = all_commands();
  std::vector<Usage> usages;
  usages.reserve(commands.size());
  for (const auto& command : commands) usages.push_back(command->usage());
  const std::optional<std::size_t> chosen = parse_arguments(usages, arguments, console.out);
  ExitCode code = ExitCode::kFine;
  try {
    if (chosen) code = commands[*chosen]->execute(console);
  } catch (const InputError& error) {
    throw InputError{with_next_step(error.diagnostic(), usages[chosen.value_or(0)].name)};
  }
  if (!console.out.flush()) throw InputError{{}, "cannot write to standard output"};
  return code;
}

}  // namespace

int run_program(int argc, const char* const* argv) {
  OutputFile::remove_drafts_on_signals();
  std::set_new_handler(end_for_lack_of_memory);
  return run_program({argv + 1, argv + argc}, std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
}

int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err, bool err_is_terminal) {
  WarningLog warnings{err, err_is_terminal};
  Console console{out, err, err_is_terminal, [&warnings](const Diagnostic& warning) { warnings.add(warning); }};
  std::string failure;
  try {
    const ExitCode code = dispatch(arguments, console);
    warnings.flush();
    return static_cast<int>(code);
  } catch (const std::bad_alloc&) {
    failure = "out of memory";
  } catch (const std::runtime_error& error) {
    failure = error.what();
  } catch (const std::exception& error) {
    failure = std::string{"internal error: "} + error.what();
  }
  warnings.flush();
  err << "error: " << printable_lines(failure) << '\n';
  return static_cast<int>(ExitCode::kBadInput);
}

}  // namespace fairway
