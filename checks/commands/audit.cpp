#include <fmt/format.h>

#include "checks/cli/model_options.hpp"
#include "checks/commands/audit_estimates.hpp"
#include "checks/commands/commands.hpp"
#include "checks/commands/table_input.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/logs/scan.hpp"
#include "driftcheck/present/calculator/sigma_standing.hpp"

namespace driftcheck {
namespace {

ScanPlan read_scan_plan(const Arguments& arguments) {
  arguments.at_most_one_of({"--H", "--window", "--gamma"});
  if (const auto H = arguments.find<Integer>("--H")) return {Restart{*H}};
  const auto stride = arguments.find<Count>("--stride");
  if (const auto length = arguments.find<Integer>("--window"))
    return {.memory = Window{*length}, .stride = stride};
  if (const auto gamma = arguments.find<Rational>("--gamma"))
    return {.memory = Discount{*gamma}, .stride = stride};
  throw InputError("one of --H, --window and --gamma is needed: it says how the estimator forgets");
}

LogColumns read_log_columns(const CsvReader& table, const Arguments& arguments) {
  LogColumns columns{.reward = optional_column(table, arguments, "--reward")};
  columns.features = feature_columns(table, arguments, {});
  columns.theta =
      at_place("--theta", [&] { return table.columns(arguments.find<Names>("--theta").value_or(Names{})); });
  if (!columns.theta.empty() && columns.theta.size() != columns.features.size()) {
    throw InputError(
        fmt::format("--theta: name one column for each of the {} features", columns.features.size()));
  }
  return columns;
}

/// The worst of each run of consecutive times, in at most `most` runs.
std::vector<ScannedTime> worst_of_runs(std::span<const ScannedTime> times, std::size_t most) {
  const std::size_t run = (times.size() - 1) / most + 1;
  std::vector<ScannedTime> worst;
  for (std::size_t first = 0; first < times.size(); first += run) {
    worst.push_back(std::ranges::max(times.subspan(first, std::min(run, times.size() - first)), {},
                                     &ScannedTime::sigma_max));
  }
  return worst;
}

std::optional<Count> epoch_of(const LogPoint& point, const Scan& scan, const Memory& memory) {
  if (!std::holds_alternative<Restart>(memory)) return {};
  return (point.time - 1) / scan.stride + 1;
}

Count last_row_in_a(const LogPoint& point, const Memory& memory) {
  return point.time - rows_held(memory, point.time) + point.split;
}

std::string coverage_text(const Scan& scan, const Memory& memory, Count rows) {
  if (std::holds_alternative<Restart>(memory))
    return "Every split of every epoch was tried, with V as at the epoch's end.";
  std::string text =
      scan.stride == 1
          ? "V was taken after every row"
          : fmt::format("V was taken every {} rows and after the last (--stride 1 takes all)", scan.stride);
  if (std::holds_alternative<Window>(memory) || scan.depth == rows)
    return text + ", and every split was tried.";
  return text +
         fmt::format(
             ", and every split in its latest {} rows was tried; older rows weigh too little to matter.",
             scan.depth);
}

Table scan_table(const Scan& scan, const Memory& memory) {
  const bool restarts = std::holds_alternative<Restart>(memory);
  Table table{"over_time",
              "The worst split over time, in floating point",
              {{"epoch", restarts ? "epoch" : ""},
               {"time", "V after row"},
               {"split", "split"},
               {"sigma_max", "σ_max"},
               {"condition", "condition of V"}}};
  for (const auto& [point, value, condition] : worst_of_runs(scan.times, restarts ? 50 : 20)) {
    table.rows.push_back({epoch_of(point, scan, memory), point.time, point.split, value, condition});
  }
  if (table.rows.size() < scan.times.size())
    table.caption = "Each row is the worst of a run of consecutive times.";
  return table;
}

Plot scan_plot(const Scan& scan, const AuditSubject& subject) {
  Plot plot{"sigma_max",
            "The worst σ_max over time",
            {"row"},
            {"σ_max(V⁻¹A)", Scale::log},
            {{"Lemma 1", Mark::reference},
             {"sharp bound", Mark::reference},
             {"this log"},
             {"Lemma 3: 1", Mark::reference}},
            "The sharp bound is taken over all splits."};
  const auto log_gamma = log_of<double>(decay_of(subject.memory));
  for (const auto& [point, value, condition] : worst_of_runs(scan.times, 400)) {
    const double mass = geometric_sum(log_gamma, static_cast<double>(rows_held(subject.memory, point.time)));
    const DesignSize<double> size{mass, mass, subject.model.dim, to_double(subject.model.lambda),
                                  to_double(subject.model.L)};
    const std::array heights{lemma1_bound(size), sharp_bound_any_split(size), value, 1.0};
    for (std::size_t i = 0; i < heights.size(); ++i)
      plot.series[i].points.push_back({static_cast<double>(point.time), heights[i]});
  }
  return plot;
}

/// The outcome of the scan, with its worst point certified.
Finding sigma_finding(const AuditSubject& subject, const Scan& scan,
                      const std::function<Ball(const LogPoint&)>& certify, int digits) {
  const Memory& memory = subject.memory;
  const LogPoint point = std::ranges::max(scan.times, {}, &ScannedTime::sigma_max).point;
  const SigmaStanding standing = sigma_standing(
      [&] { return certify(point); },
      {[&] { return weight_before(point, memory); }, [&] { return weight_after(point, memory); },
       subject.model.dim, subject.model.lambda, [&] { return subject.model.L; }},
      digits);
  const auto epoch = epoch_of(point, scan, memory);
  const auto above_one =
      std::ranges::count_if(scan.times, [](const ScannedTime& time) { return time.sigma_max > 1 + 1e-9; });
  const double condition = std::ranges::max(scan.times, {}, &ScannedTime::condition).condition;

  Finding finding{.title = "Audit of a log"};
  finding.summary = {
      fmt::format("At the worst point found, {} It occurs {}at split {}: V is the matrix after row {}, and A "
                  "sums rows {} to {}. "
                  "This value is certified from the decimals in the file.",
                  standing_sentence(standing), epoch ? fmt::format("in epoch {} ", *epoch) : "", point.split,
                  point.time, last_row_in_a(point, memory) - point.split + 1, last_row_in_a(point, memory)),
      fmt::format("The search ran in floating point, and found σ_max above 1 {} {} of {} {}. {}",
                  epoch ? "in" : "at", above_one, scan.times.size(), epoch ? "epochs" : "times",
                  coverage_text(scan, memory, subject.log.size()))};
  if (condition > 1e10) {
    finding.summary.emplace_back(
        "V is so ill conditioned that the figures in floating point may be wrong, and a worse point may have "
        "been "
        "missed. Rescale the features or raise λ.");
  }
  finding.facts = {{"worst", "",
                    Record{{"epoch", epoch},
                           {"split", point.split},
                           {"sigma_max", standing.sigma_max},
                           {"time", point.time},
                           {"row", last_row_in_a(point, memory)}}},
                   {"", "worst σ_max", standing.sigma_max}};
  std::ranges::move(standing_facts(standing), std::back_inserter(finding.facts));
  finding.facts.insert(finding.facts.end(),
                       {{"rows", "rows", subject.log.size()},
                        {"times_examined", "", scan.times.size()},
                        {"times_above_one", "", above_one},
                        {"stride", "", scan.stride},
                        {"L", "L, the largest norm in the log", subject.log.largest_norm},
                        {"L_used", "L in the bounds and radii", subject.model.L},
                        {"condition", "largest condition number of V", condition}});
  finding.tables = {scan_table(scan, memory)};
  finding.plots = {scan_plot(scan, subject)};
  return finding;
}

Finding run_audit(const Arguments& arguments, const Context& context) {
  ScanPlan plan = read_scan_plan(arguments);
  static_cast<void>(arguments.get<Names>("--features"));  // a log has too many other columns to guess
  CsvReader table = open_table(arguments, "LOG", {"--reward"});
  const LogColumns columns = read_log_columns(table, arguments);
  const auto stated_L = arguments.find<Rational>("--L");
  const Log log = read_log(table, columns, stated_L);
  Model model = read_model_for(table, columns.features, arguments);
  arguments.record("--L", stated_L);
  model.L = std::max(stated_L.value_or(0), log.norm_bound());
  plan.lambda = model.lambda;

  const Progress& progress = context.execution.progress;
  const AuditSubject subject{log, table.names_of_columns(columns.features), model, plan.memory};
  const auto certify = [&](const LogPoint& point) {
    return sigma_max_at(point, table, columns.features, plan, model.L);
  };
  Finding finding = sigma_finding(subject, scan_log(log, plan, progress), certify, context.digits);
  add_timeline(subject, finding);
  if (log.has_rewards()) add_memory_comparison(subject, progress, finding);
  finding.notes.emplace_back(
      "Only the pairs [lo, hi] are certified. Rows are counted from 1, below the header and without blank "
      "ones.");
  return finding;
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "How far σ_max(V⁻¹A) passes 1 on your own log, and which memory suits it",
          .example = "docs/examples/log.csv --features price,age --reward clicks --H 150",
          .options = with_model_options({
              {"LOG", "A CSV file with one round a row, oldest first; - for standard input",
               option::input_file()},
              {"--features", "The columns that make up the action x", column_list()},
              {"--reward", "The column of rewards", option::text("COLUMN")},
              {"--theta", "The columns of the true θ, if it is known", column_list()},
              {"--H", "Restart every H rows", option::integer(1)},
              {"--window", "Keep this many rows", option::integer(1)},
              {"--stride", "For a window or discount: rows between the times examined (default by size)",
               option::count(1)},
              {"--L", "A bound on the norms, checked against the log (default the largest norm)",
               option::positive()},
          }),
          .run = run_audit};
}

}  // namespace driftcheck
