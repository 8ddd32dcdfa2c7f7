#include <fmt/format.h>

#include <ostream>

#include "sim/cli/self_description.h"

namespace fairway {
namespace {

// Anything but a command or a flag is left to the shell, which offers file names.
constexpr std::string_view kScript = R"(_fairway() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} choices=
  if ((COMP_CWORD == 1)); then
    choices='{}--help --version'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _fairway fairway
)";

class CompletionCommand final : public Command {
 public:
  Usage usage() override {
    return {"completion", "Print a script that completes commands and flags in bash", {"source <(fairway completion)"}};
  }

  ExitCode execute(Console& console) override {
    std::string names;
    std::string cases;
    for (const auto& command : all_commands()) {
      const Usage usage = command->usage();
      names += usage.name + ' ';
      cases += "      " + usage.name + ") choices='";
      for (const Option& option : usage.options) {
        if (!option.is_positional()) cases += option.long_name() + ' ';
      }
      cases += "--help' ;;\n";
    }
    console.out << fmt::format(kScript, names, cases);
    return ExitCode::kFine;
  }
};

}  // namespace

std::unique_ptr<Command> make_completion_command() { return std::make_unique<CompletionCommand>(); }

}  // namespace fairway
