#include "checks/cli/call.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>

#include "checks/cli/model_options.hpp"
#include "driftcheck/base/version.hpp"
#include "driftcheck/parallel/cluster.hpp"
#include "driftcheck/parallel/message.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {
namespace {

std::vector<Option> common_options() {
  return {
      {"--json", "Print one JSON object", option::flag()},
      {"--out", "Write report.html, results.json, tables (CSV, LaTeX) and plots (SVG) here",
       option::text("DIR")},
      {"--force", "Let the report replace files that no earlier report wrote; never an input",
       option::flag()},
      {"--digits", "Significant digits of every enclosure", option::count(1, max_digits),
       std::to_string(default_digits)},
      {"--seed", "Fixes every random draw", option::count(0, std::numeric_limits<std::uint64_t>::max()), "1"},
      {"--threads", "Threads to use (default all); never changes a result", option::count(1, max_threads)},
      {"--instruction-set", "Vector instructions to use (default the fastest)", option::text("NAME")},
      {"--quiet", "Print no progress, warnings or text; --json still prints", option::flag()},
  };
}

/// Every command takes the model's options, so that a script can pass one set to each. Those that it has no
/// use for come last, are left out of its help, and earn a warning.
std::vector<Option> accepted_options(const Command& command) {
  std::vector<Option> own = with_model_options(command.options);
  for (const Option& option :
       {validity_option(), Option{"--noise", "", option::one_of(names_of(NoiseLaw{}))}}) {
    if (std::ranges::count(own, option.name, &Option::name) == 0) own.push_back(option);
  }
  return own;
}

}  // namespace

Call::Call(const Command& called)
    : command(&called), own(accepted_options(called)), common(common_options()) {}

Context context_of(const Call& call, Cluster* cluster) {
  Context context{.digits = call.common.get<int>("--digits"),
                  .execution = {.seed = call.common.get<std::uint64_t>("--seed"), .cluster = cluster}};
  const std::string checkpoint = checkpoint_option().name;
  if (std::ranges::count(call.command->options, checkpoint, &Option::name) > 0) {
    context.execution.checkpoint = call.own.find<std::string>(checkpoint).value_or("");
    call.own.record(checkpoint, {});  // not an input: it never changes the result
  }
  if (const auto name = call.common.find<std::string>("--instruction-set")) {
    context.execution.instruction_set =
        at_place("--instruction-set", [&] { return InstructionSet::named(*name); });
  }
  if (cluster != nullptr)
    context.execution.instruction_set = agree_on_instruction_set(*cluster, context.execution.instruction_set);
  context.execution.threads =
      call.common.find<int>("--threads").value_or(tbb::this_task_arena::max_concurrency());
  return context;
}

std::optional<OutputFolder> prepare_folder(const Call& call, const Context& context) {
  const auto path =
      call.common.given("--out") ? call.common.find<std::string>("--out") : call.command->default_out;
  if (!path) return std::nullopt;
  // It gets a copy, so that what it reads does not count as an input of the result.
  const Exhibits exhibits =
      call.command->exhibits != nullptr ? call.command->exhibits(Arguments(call.own)) : Exhibits{};
  OutputFolder folder(*path, exhibits.file_patterns(),
                      call.common.flag("--force") ? Overwrite::any_file : Overwrite::own_files);
  for (const auto& file : named_files(call, context)) folder.protect(file);
  folder.require_room();
  return folder;
}

std::vector<std::filesystem::path> named_files(const Call& call, const Context& context) {
  std::vector<std::filesystem::path> files;
  for (const auto& file : call.own.input_files()) files.emplace_back(file == "-" ? "/dev/stdin" : file);
  if (!context.execution.checkpoint.empty()) files.emplace_back(context.execution.checkpoint);
  return files;
}

Report answer(const Call& call, const Context& context,
              const std::function<void(const std::filesystem::path&)>& spare) {
  Finding finding = tbb::task_arena(context.execution.threads).execute([&] {
    const InputWatch watch(spare);
    return call.command->run(call.own, context);
  });
  const Arguments& common = call.common;
  Report report{.command = call.command->name, .inputs = call.own.inputs(), .finding = std::move(finding)};
  report.provenance = {{"version", std::string(version())},
                       {"seed", common.get<Integer>("--seed")},
                       {"instruction_set", context.execution.instruction_set.name()},
                       {"digits", common.get<Integer>("--digits")}};
  if (common.given("--digits")) report.table_digits = common.get<int>("--digits");
  return report;
}

Names warnings_of(const Call& call, const Report& report) {
  Names warnings = call.warnings;
  for (const std::string& name : call.own.given_but_unread())
    warnings.push_back(name + " has no effect here");
  std::ranges::move(all_warnings(report.finding), std::back_inserter(warnings));
  return warnings;
}

}  // namespace driftcheck
