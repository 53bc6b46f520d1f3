#include "driftcheck/report/unlisted_report.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "driftcheck/base/text.hpp"

// This describes files that exist already, so it must not follow later changes to the formats.
namespace driftcheck {
namespace {

/// The keys of the plots of version 0.1.0, as shell patterns. JSON does not hold them.
constexpr auto released_plots = std::to_array({"against_[HTd]",
                                               "against_gamma",
                                               "against_lambda",
                                               "bias",
                                               "crossing",
                                               "estimate",
                                               "exit_probability",
                                               "exit_probability_log",
                                               "growth",
                                               "prediction_error",
                                               "radii",
                                               "regret",
                                               "regret_growth",
                                               "sigma_max",
                                               "sigma_max_growth",
                                               "sweep-link-[0-9]*",
                                               "theta_[0-9]*",
                                               "theta_plane",
                                               "trap_regret",
                                               "trap_scores",
                                               "violation_rate"});

/// How those of its CSV files begin that have no LaTeX twin.
constexpr auto headers_without_latex = std::to_array<std::string_view>(
    {R"("time","beta_fixed_time","beta_horizon",)", R"("t","exits","rate","rate_interval",)",
     R"("law","dim","lambda","H",)", R"("id","certificate","reason")"});

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A table is a CSV file and a LaTeX file with equally many rows, or one of a few CSV files alone.
bool is_written_table(const std::filesystem::path& file) {
  constexpr std::ptrdiff_t extra_lines_in_latex = 6;
  const std::string csv = read_own_file(std::filesystem::path(file).replace_extension(".csv"));
  const auto heads_it = [&](std::string_view header) { return csv.starts_with(header); };
  if (file.extension() == ".csv" && std::ranges::any_of(headers_without_latex, heads_it)) return true;
  const std::string latex = read_own_file(std::filesystem::path(file).replace_extension(".tex"));
  return csv.starts_with('"') && latex.starts_with("% ") && holds(latex, "\n\\begin{tabular}{") &&
         latex.ends_with("\\hline\n\\end{tabular}\n") &&
         std::ranges::count(latex, '\n') == std::ranges::count(csv, '\n') + extra_lines_in_latex;
}

/// gnuplot's own files begin with an XML declaration, which a report drops.
bool is_written_plot(const std::filesystem::path& file) {
  const std::string key = split(file.stem().string(), '.').back();
  const auto is_key = [&](const char* pattern) { return fnmatch(pattern, key.c_str(), 0) == 0; };
  if (std::ranges::none_of(released_plots, is_key)) return false;
  const std::string svg = read_own_file(file);
  return svg.starts_with("<svg") && holds(svg, "Produced by GNUPLOT");
}

/// Any array may be a table, or the parts of a finding.
void add_table_names(const nlohmann::json& finding, const std::string& prefix, std::set<std::string>& names) {
  for (const auto& field : finding.items()) {
    if (!field.value().is_array()) continue;
    names.insert(prefix + field.key());
    for (const auto& part : field.value()) {
      if (part.contains("id") && part["id"].is_string())
        add_table_names(part, prefix + part["id"].get<std::string>() + '.', names);
    }
  }
}

}  // namespace

OwnFiles files_of_unlisted_reports(const std::filesystem::path& folder) {
  const std::string page = read_own_file(folder / "report.html");
  if (!holds(page, "<h2>How to read this report</h2>") || !holds(page, "Rerun: <code>driftcheck ")) return {};
  OwnFiles own{.latest = {"report.html"}};
  std::set<std::string> latest_tables;
  const auto results = nlohmann::json::parse(read_own_file(folder / "results.json"), nullptr, false);
  if (results.contains("schema") && results.contains("command") && results.contains("provenance")) {
    own.latest.emplace_back("results.json");
    add_table_names(results, "", latest_tables);
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    const bool plot = file.extension() == ".svg" && is_written_plot(file);
    const bool table = (file.extension() == ".csv" || file.extension() == ".tex") && is_written_table(file);
    if (!plot && !table) continue;
    const bool latest =
        plot ? holds(page, read_own_file(file)) : latest_tables.contains(file.stem().string());
    (latest ? own.latest : own.older).push_back(file.filename().string());
  }
  return own;
}

}  // namespace driftcheck
