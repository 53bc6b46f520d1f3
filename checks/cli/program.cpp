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
#include "driftcheck/parallel/message.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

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

/// The folder for the report, if this process writes one. Whatever stands in its way is found now.
std::optional<OutputFolder> prepare_folder(const Call& call, const Context& context) {
  const auto path =
      call.common.given("--out") ? call.common.find<std::string>("--out") : call.command->default_out;
  if (!path) return std::nullopt;
  // It gets a copy, so that what it reads does not count as an input of the result.
  const Exhibits exhibits =
      call.command->exhibits != nullptr ? call.command->exhibits(Arguments(call.own)) : Exhibits{};
  OutputFolder folder(*path, exhibits.file_patterns(),
                      call.common.flag("--force") ? Overwrite::any_file : Overwrite::own_files);
  for (const auto& file : call.own.input_files()) folder.protect(file == "-" ? "/dev/stdin" : file);
  if (!context.execution.checkpoint.empty()) folder.protect(context.execution.checkpoint);
  folder.require_room();
  return folder;
}

Finding find(const Call& call, Context context, const Host& host, std::optional<OutputFolder>& folder) {
  ProgressLine line(host.err);
  if (host.err_is_terminal && !call.common.flag("--quiet")) {
    context.execution.progress =
        Progress([&](std::string_view task, double share) { line.show(task, share); });
  }
  // The program owns its process, so it alone may raise the limit above the number of cores.
  const int threads = context.execution.threads;
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute([&] {
    const InputWatch watch([&](const std::filesystem::path& input) {
      if (folder) folder->protect(input);
    });
    return call.command->run(call.own, context);
  });
}

Report report_of(const Call& call, const Names& words, const Context& context, Finding finding) {
  const Arguments& common = call.common;
  Report report{.command = call.command->name, .inputs = call.own.inputs(), .finding = std::move(finding)};
  report.provenance = {{"version", std::string(version())},
                       {"seed", common.get<Integer>("--seed")},
                       {"instruction_set", context.execution.instruction_set.name()},
                       {"digits", common.get<Integer>("--digits")}};
  if (common.given("--digits")) report.table_digits = common.get<int>("--digits");
  // JSON leaves the command line out, so that --threads or --out never changes a byte of it.
  report.command_line = command_line(words);
  return report;
}

ExitStatus run_call(const Call& call, const Names& words, const Host& host) {
  Cluster alone;
  Cluster& cluster = host.cluster != nullptr ? *host.cluster : alone;
  const Context context = context_of(call, host);
  std::optional<OutputFolder> folder;
  from_rank_0(cluster, [&] {
    if (cluster.size() > 1 && std::ranges::count(call.own.input_files(), "-") > 0)
      throw InputError(
          "only one rank gets standard input, so - cannot be the file; name a file that all can read");
    folder = prepare_folder(call, context);
    return std::string();
  });
  const Report report = report_of(call, words, context, find(call, context, host, folder));

  const bool quiet = call.common.flag("--quiet");
  const bool json = call.common.flag("--json");
  const auto warn = [&](const Names& warnings, std::string_view ending = "") {
    if (quiet) return;
    for (const auto& warning : warnings) host.err << "driftcheck: " << one_line(warning) << ending << '\n';
  };
  warn(call.warnings);
  warn(call.own.given_but_unread(), " has no effect here");
  warn(all_warnings(report.finding));

  // The result is printed before the files are written, so that a failed write does not lose it.
  if (json || !quiet) host.out << (json ? render_json(report) : render_text(report)) << std::flush;
  if (folder) {
    warn(write_report(report, *folder));
    if (!json && !quiet) host.out << "\nReport: " << (folder->path() / "report.html").string() << '\n';
  }
  return report.finding.failed ? ExitStatus::check_failed : ExitStatus::done;
}

ExitStatus run_naming_options(const Call& call, const Names& words, const Host& host) {
  try {
    return run_call(call, words, host);
  } catch (const SettingError& error) {
    throw InputError(call.common.with_option_names(call.own.with_option_names(error.what())));
  }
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
      status = run_naming_options(*call, words, host);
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
