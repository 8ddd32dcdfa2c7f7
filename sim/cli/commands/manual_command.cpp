#include <ostream>

#include "sim/cli/self_description.h"
#include "sim/cli/version.h"

namespace fairway {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

void write_command(std::ostream& out, const Usage& usage) {
  out << ".SS fairway " << usage.name << " [OPTIONS]";
  for (const Option& option : usage.options) {
    if (option.is_positional()) out << ' ' << option.name;
  }
  out << '\n' << roff(usage.summary) << ".\n";
  for (const Option& option : usage.options) {
    out << ".TP\n\\fB" << roff(option.name) << "\\fR \\fI" << roff(option.value_name) << "\\fR\n"
        << roff(option.help) << ".\n";
  }
  out << ".PP\n.EX\n";
  for (const std::string& example : usage.examples) out << roff(example) << '\n';
  out << ".EE\n";
}

class ManualCommand final : public Command {
 public:
  Usage usage() override { return {"manual", "Print the manual page", {"fairway manual | man -l -"}}; }

  ExitCode execute(Console& console) override {
    console.out << ".TH FAIRWAY 1 \"\" \"fairway " << version() << "\"\n"
                << ".SH NAME\nfairway \\- " << kDescription.substr(kDescription.find(' ') + 1) << '\n'
                << ".SH SYNOPSIS\n.B fairway\n.I COMMAND\n[OPTIONS]\n.SH COMMANDS\n";
    for (const auto& command : all_commands()) write_command(console.out, command->usage());
    console.out << ".SH EXIT STATUS\n0 if all is well, 1 if an expectation or check failed, 2 for bad input or usage.\n"
                << ".SH FILES\nUnder the prefix of the install, share/doc/fairway holds the documentation and\n"
                << "share/fairway/scenarios the examples.\n";
    return ExitCode::kFine;
  }
};

}  // namespace

std::unique_ptr<Command> make_manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace fairway
