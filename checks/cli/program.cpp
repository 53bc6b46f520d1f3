#include "checks/cli/program.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "checks/cli/model_options.hpp"
#include "checks/cli/parse.hpp"
#include "checks/cli/progress_line.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/base/version.hpp"
#include "driftcheck/parallel/cluster.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+,-./=_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, plain) ? word
                                                           : "'" + replaced(word, "'", R"('\'')") + "'";
}

std::string command_line(const Names& words) {
  std::string line = "driftcheck";
  for (const auto& word : words) line += ' ' + shell_word(word);
  return line;
}

Context context_of(const Call& call, const Host& host) {
  Context context{.digits = call.common.get<int>("--digits"),
                  .execution = {.seed = call.common.get<std::uint64_t>("--seed"), .cluster = host.cluster}};
  const std::string checkpoint = checkpoint_option().name;
  if (std::ranges::count(call.command->options, checkpoint, &Option::name) > 0) {
    context.execution.checkpoint = call.own.find<std::string>(checkpoint).value_or("");
    call.own.record(checkpoint, {});  // not an input: it never changes the result
  }
  if (const auto name = call.common.find<std::string>("--instruction-set")) {
    context.execution.instruction_set =
        at_place("--instruction-set", [&] { return InstructionSet::named(*name); });
  }
  if (host.cluster != nullptr)
    context.execution.instruction_set =
        agree_on_instruction_set(*host.cluster, context.execution.instruction_set);
  context.execution.threads =
      call.common.find<int>("--threads").value_or(tbb::this_task_arena::max_concurrency());
  return context;
}

Finding find(const Call& call, Context context, const Host& host) {
  ProgressLine line(host.err);
  if (host.err_is_terminal && !call.common.flag("--quiet")) {
    context.execution.progress =
        Progress([&](std::string_view task, double share) { line.show(task, share); });
  }
  const int threads = context.execution.threads;
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  try {
    return tbb::task_arena(threads).execute([&] { return call.command->run(call.own, context); });
  } catch (const SettingError& error) {
    throw InputError(call.common.with_option_names(call.own.with_option_names(error.what())));
  }
}

ExitStatus run_call(const Call& call, const Names& words, const Host& host) {
  const Arguments& common = call.common;
  const Context context = context_of(call, host);
  Report report{.command = call.command->name, .finding = find(call, context, host)};
  report.inputs = call.own.inputs();
  report.provenance = {{"version", std::string(version())},
                       {"seed", common.get<Integer>("--seed")},
                       {"instruction_set", context.execution.instruction_set.name()},
                       {"digits", common.get<Integer>("--digits")}};
  if (common.given("--digits")) report.table_digits = common.get<int>("--digits");
  // JSON leaves the command line out, so that --threads or --out never changes a byte of it.
  report.command_line = command_line(words);

  const bool quiet = common.flag("--quiet");
  const bool json = common.flag("--json");
  const auto warn = [&](const std::string& warning) {
    if (!quiet) host.err << "driftcheck: " << warning << '\n';
  };
  for (const auto& name : call.own.given_but_unread()) warn(name + " has no effect here");
  for (const auto& warning : report.finding.warnings) warn(warning);

  // The result is printed before the files are written, so that a failed write does not lose it.
  if (json || !quiet) host.out << (json ? render_json(report) : render_text(report)) << std::flush;
  const auto folder = common.given("--out") ? common.find<std::string>("--out") : call.command->default_out;
  if (folder && host.writes_files) {
    if (const auto warning = write_report(report, *folder)) warn(*warning);
    if (!json && !quiet)
      host.out << "\nReport: " << (std::filesystem::path(*folder) / "report.html").string() << '\n';
  }
  return report.finding.failed ? ExitStatus::check_failed : ExitStatus::done;
}

}  // namespace

ExitStatus run_program(std::span<const Command> commands, const Names& words, const Host& host) {
  const auto fail = [&](ExitStatus status, std::string_view message) {
    host.err << "driftcheck: " << message << '\n';
    return status;
  };
  try {
    const auto request = parse_command_line(commands, words);
    ExitStatus status = ExitStatus::done;
    if (const auto* call = std::get_if<Call>(&request)) {
      status = run_call(*call, words, host);
    } else {
      host.out << std::get<std::string>(request);
    }
    return host.out.flush() ? status : fail(ExitStatus::unfinished, "cannot write to standard output");
  } catch (const InputError& error) {
    return fail(ExitStatus::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::unfinished, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitStatus::unfinished, error.what());
  }
}

}  // namespace driftcheck
