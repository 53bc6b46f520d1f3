#include "checks/cli/parse.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/base/version.hpp"

namespace driftcheck {
namespace {

void declare(CLI::App& app, std::span<const Option> options, const std::string& heading) {
  for (const auto& [name, help, type, fallback] : options) {
    const std::string description = fallback ? fmt::format("{} (default {})", help, *fallback) : help;
    if (type.placeholder.empty()) {
      app.add_flag(name)->description(description)->disable_flag_override()->group(heading);
      continue;
    }
    auto* added = app.add_option(name)->description(description)->type_name(type.placeholder)->group(heading);
    if (type.many) {
      added->expected(1, -1)->allow_extra_args();
    } else if (name.starts_with("--")) {
      added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }
  }
}

std::string repeat_warning(const Option& option, const Names& typed) {
  std::string warning = fmt::format("{} is given more than once, and only the last counts", option.name);
  if (!option.type.listed) return warning;
  return fmt::format("{}; for all of them write {} {}", warning, option.name,
                     one_line(shell_word(joined(typed, ","))));
}

void collect(const CLI::App& app, Arguments& arguments, Names& warnings) {
  for (const auto& option : arguments.options()) {
    const CLI::Option* parsed = app.get_option(option.name);
    if (parsed->count() == 0) continue;
    arguments.set(option.name, parsed->reduced_results());
    const Names& typed = parsed->results();
    if (!option.type.many && std::ranges::count(typed, typed.back()) != std::ssize(typed))
      warnings.push_back(repeat_warning(option, typed));
  }
}

std::string program_help(std::span<const Command> commands) {
  std::string text =
      "driftcheck referees the theory of non-stationary linear bandits.\n"
      "Usage: driftcheck COMMAND [OPTIONS]\n\nCommands:\n";
  for (const auto& command : commands) text += fmt::format("  {:<15}{}\n", command.name, command.summary);
  return text + "\nEach command has its own --help.\nExample: driftcheck verify\n";
}

}  // namespace

std::variant<Call, std::string> parse_command_line(std::span<const Command> commands, const Names& words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help")
    return program_help(commands);
  if (words[0] == "--version") return fmt::format("driftcheck {}\n", version());
  Names names;
  for (const auto& command : commands) names.push_back(command.name);
  const Command& command = commands[at_place("command", [&] { return index_of_name(words[0], names); })];

  Call call(command);
  const std::vector<Option> own = call.own.options();
  CLI::App app(command.summary, "driftcheck " + command.name);
  app.get_formatter()->column_width(28);
  app.footer(fmt::format("Example: driftcheck {} {}", command.name, command.example));
  declare(app, command.options, "Options");
  declare(app, std::span(own).subspan(command.options.size()), "");
  declare(app, call.common.options(), "Common options");
  app.allow_extras();
  try {
    app.parse(Names(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{} (see driftcheck {} --help)", one_line(error.what()), command.name));
  }
  if (const Names extras = app.remaining(); app.remaining_size() > 0) {
    throw InputError(fmt::format("{} is not expected here (see driftcheck {} --help)",
                                 in_quotes(extras.front()), command.name));
  }
  collect(app, call.own, call.warnings);
  collect(app, call.common, call.warnings);
  return call;
}

}  // namespace driftcheck
