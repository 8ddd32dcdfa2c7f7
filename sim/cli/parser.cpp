// The only file that compiles CLI11.

#include "sim/cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <ostream>

#include "scheduler/config/spelling.h"
#include "sim/cli/version.h"

namespace fairway {
namespace {

constexpr std::size_t kHelpColumn = 26;

CLI::Option* bind(CLI::App& app, const Option& option, bool* target) {
  return app.add_flag(option.name, *target, option.help);
}

CLI::Option* bind(CLI::App& app, const Option& option, std::vector<std::string>* target) {
  // Through a callback, because CLI11 would split a value such as "[memory=1024,vcores=2]" into a list.
  CLI::Option* bound = app.add_option(option.name, CLI::callback_t{}, option.help);
  bound->each([target](const std::string& value) { target->push_back(value); })->take_all();
  return option.is_positional() ? bound->expected(1, -1)->allow_extra_args() : bound;
}

template <class Value>
CLI::Option* bind(CLI::App& app, const Option& option, Value* target) {
  return app.add_option(option.name, *target, option.help);
}

CLI::Option* bind(CLI::App& app, const Option& option, std::optional<std::uint64_t>* target) {
  return app.add_option_function<std::uint64_t>(
      option.name, [target](const std::uint64_t& value) { *target = value; }, option.help);
}

std::string examples_of(const Usage& usage) {
  std::string text = "Examples:";
  for (const std::string& example : usage.examples) text += "\n  " + example;
  return usage.examples.empty() ? "" : text;
}

void add_command(CLI::App& program, const Usage& usage) {
  CLI::App& command = *program.add_subcommand(usage.name, usage.summary)->group("Commands");
  command.footer(examples_of(usage));
  for (const Option& option : usage.options) {
    CLI::Option* bound = std::visit([&](auto* target) { return bind(command, option, target); }, option.target);
    bound->required(option.required)->option_text(option.value_name.empty() ? " " : option.value_name);
  }
}

std::string suggestion(const std::string& typed, const std::vector<std::string>& known, const std::string& help) {
  const std::optional<std::string> nearest = nearest_word(typed, known);
  return nearest ? "did you mean " + *nearest + "?" : "see " + help;
}

/// Names a mistyped flag before CLI11 can take its value for a positional and complain of that.
void refuse_unknown_flags(const Usage& usage, const std::vector<std::string>& arguments) {
  std::vector<std::string> flags{"--help"};
  for (const Option& option : usage.options) flags.push_back(option.long_name());
  for (const std::string& argument : arguments) {
    if (argument == "--") return;
    const std::string flag = argument.substr(0, argument.find('='));
    if (!flag.starts_with("--") || std::find(flags.begin(), flags.end(), flag) != flags.end()) continue;
    throw InputError{
        {}, usage.name + " has no option " + flag, suggestion(flag, flags, "fairway " + usage.name + " --help")};
  }
}

std::size_t find_command(const std::vector<Usage>& usages, const std::string& name) {
  std::vector<std::string> names;
  for (const Usage& usage : usages) {
    if (usage.name == name) return names.size();
    names.push_back(usage.name);
  }
  throw InputError{{}, "there is no command '" + name + "'", suggestion(name, names, "fairway --help")};
}

}  // namespace

std::optional<std::size_t> parse_arguments(const std::vector<Usage>& usages, const std::vector<std::string>& arguments,
                                           std::ostream& out) {
  CLI::App program{std::string{kDescription}, "fairway"};
  program.get_formatter()->column_width(kHelpColumn);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.set_version_flag("--version", "fairway " + std::string{version()});
  for (const Usage& usage : usages) add_command(program, usage);
  program.require_subcommand(1)->footer("'fairway COMMAND --help' lists a command's options, with examples.");

  if (arguments.empty()) throw InputError{{}, "no command was given\n\n" + program.help()};
  std::optional<std::size_t> chosen;
  if (!arguments.front().starts_with('-')) {
    chosen = find_command(usages, arguments.front());
    refuse_unknown_flags(usages[*chosen], arguments);
  }
  try {
    program.parse(std::vector<std::string>{arguments.rbegin(), arguments.rend()});
  } catch (const CLI::Success& request) {
    program.exit(request, out, out);
    return {};
  } catch (const CLI::ParseError& error) {
    if (!chosen) throw InputError{{}, "a command must come first, not " + arguments.front(), "see fairway --help"};
    throw InputError{{}, error.what(), "see fairway " + usages[*chosen].name + " --help"};
  }
  return chosen;
}

}  // namespace fairway
