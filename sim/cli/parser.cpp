// The only file that compiles CLI11.

#include "sim/cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <ostream>
#include <span>

#include "scheduler/base/spelling.h"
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

bool takes_the_rest(const Option& option) {
  return option.is_positional() && std::holds_alternative<std::vector<std::string>*>(option.target);
}

void add_command(CLI::App& program, const Usage& usage, bool has_verbatim_words) {
  CLI::App& command = *program.add_subcommand(usage.name, usage.summary)->group("Commands");
  command.footer(examples_of(usage));
  for (const Option& option : usage.options) {
    CLI::Option* bound = std::visit([&](auto* target) { return bind(command, option, target); }, option.target);
    bound->required(option.required && !(has_verbatim_words && takes_the_rest(option)));
    bound->type_name(option.value_name)->option_text(option.value_name.empty() ? " " : option.value_name);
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

/// Gives what follows "--" to the command's list positional untouched, since it may be another program's arguments.
void append_verbatim(const Usage& usage, std::span<const std::string> words) {
  if (words.empty()) return;
  for (const Option& option : usage.options) {
    if (!takes_the_rest(option)) continue;
    std::vector<std::string>& list = *std::get<std::vector<std::string>*>(option.target);
    list.insert(list.end(), words.begin(), words.end());
    return;
  }
  throw InputError{{}, usage.name + " takes nothing after --", "see fairway " + usage.name + " --help"};
}

}  // namespace

std::optional<std::size_t> parse_arguments(const std::vector<Usage>& usages, const std::vector<std::string>& arguments,
                                           std::ostream& out) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  const std::vector<std::string> words{arguments.begin(), dashes};
  const std::span<const std::string> verbatim{dashes == arguments.end() ? dashes : dashes + 1, arguments.end()};

  CLI::App program{std::string{kDescription}, "fairway"};
  program.get_formatter()->column_width(kHelpColumn);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.set_version_flag("--version", "fairway " + std::string{version()});
  for (const Usage& usage : usages) add_command(program, usage, !verbatim.empty());
  program.require_subcommand(1)->footer("'fairway COMMAND --help' lists a command's options, with examples.");

  if (words.empty()) throw InputError{{}, "no command was given\n\n" + program.help()};
  std::optional<std::size_t> chosen;
  if (!words.front().starts_with('-')) {
    chosen = find_command(usages, words.front());
    refuse_unknown_flags(usages[*chosen], words);
  }
  try {
    program.parse(std::vector<std::string>{words.rbegin(), words.rend()});
  } catch (const CLI::Success& request) {
    program.exit(request, out, out);
    return {};
  } catch (const CLI::ParseError& error) {
    if (!chosen) throw InputError{{}, "a command must come first, not " + words.front(), "see fairway --help"};
    throw InputError{{}, error.what(), "see fairway " + usages[*chosen].name + " --help"};
  }
  if (chosen) append_verbatim(usages[*chosen], verbatim);
  return chosen;
}

}  // namespace fairway
