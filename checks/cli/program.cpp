#include "checks/cli/program.hpp"

#include <tbb/global_control.h>

#include <algorithm>

#include "checks/cli/parse.hpp"
#include "checks/cli/progress_line.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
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

Report answer_on(const Host& host, const Call& call, Context context, std::optional<OutputFolder>& folder) {
  ProgressLine line(host.err);
  if (host.err_is_terminal && !call.common.flag("--quiet")) {
    context.execution.progress =
        Progress([&](std::string_view task, double share) { line.show(task, share); });
  }
  // The program owns its process, so it alone may raise the limit above the number of cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, context.execution.threads);
  return answer(call, context, [&](const std::filesystem::path& input) {
    if (folder) folder->protect(input);
  });
}

ExitStatus run_call(const Call& call, const Names& words, const Host& host) {
  Cluster alone;
  Cluster& cluster = host.cluster != nullptr ? *host.cluster : alone;
  const Context context = context_of(call, host.cluster);
  std::optional<OutputFolder> folder;
  from_rank_0(cluster, [&] {
    if (cluster.size() > 1 && std::ranges::count(call.own.input_files(), "-") > 0)
      throw InputError(
          "only one rank gets standard input, so - cannot be the file; name a file that all can read");
    folder = prepare_folder(call, context);
    return std::string();
  });
  Report report = answer_on(host, call, context, folder);
  // JSON leaves the command line out, so that --threads or --out never changes a byte of it.
  report.command_line = command_line(words);

  const bool quiet = call.common.flag("--quiet");
  const bool json = call.common.flag("--json");
  const auto warn = [&](const Names& warnings) {
    if (quiet) return;
    for (const auto& warning : warnings) host.err << "driftcheck: " << one_line(warning) << '\n';
  };
  warn(warnings_of(call, report));

  // The result is printed before the files are written, so that a failed write does not lose it.
  if (json || !quiet) host.out << (json ? render_json(report) : render_text(report)) << std::flush;
  if (folder) {
    warn(write_report(report, *folder));
    if (!json && !quiet) host.out << "\nReport: " << (folder->path() / "report.html").string() << '\n';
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
      status = naming_options(*call, [&] { return run_call(*call, words, host); });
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
