#include "driftcheck/report/unlisted_report.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/manifest.hpp"

// This describes files that exist already, so it must not follow later changes to the formats.
namespace driftcheck {
namespace {

/// The keys of the plots of version 0.1.0, as shell patterns. JSON does not hold them.
constexpr auto released_plots = std::to_array(
    {"against_[HTd]", "against_gamma", "against_lambda", "bias", "crossing", "estimate", "exit_probability",
     "exit_probability_log", "growth", "prediction_error", "radii", "regret", "regret_growth", "sigma_max",
     "sigma_max_growth", "sweep-link-[0-9]*", "theta_[0-9]*", "theta_plane", "violation_rate"});

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool is_csv_of(const std::string& csv, const nlohmann::json& rows) {
  if (!csv.starts_with('"') || std::ranges::count(csv, '\n') != std::ssize(rows) + 1) return false;
  if (rows.empty()) return true;
  const std::string header = csv.substr(0, csv.find('\n'));
  const auto& row = rows.front().get_ref<const nlohmann::json::object_t&>();
  return std::ranges::all_of(row, [&](const auto& cell) { return holds(header, '"' + cell.first); });
}

bool is_latex_of(const std::string& latex, const nlohmann::json& rows) {
  constexpr std::ptrdiff_t lines_around_the_rows = 7;
  return latex.starts_with("% ") && holds(latex, "\n\\begin{tabular}{") &&
         latex.ends_with("\\hline\n\\end{tabular}\n") &&
         std::ranges::count(latex, '\n') == std::ssize(rows) + lines_around_the_rows;
}

/// Any array of objects may be a table, or the parts of a finding.
void add_table_files(const nlohmann::json& finding, const std::string& prefix,
                     const std::filesystem::path& folder, Names& names) {
  for (const auto& field : finding.items()) {
    const nlohmann::json& rows = field.value();
    const std::string stem = prefix + field.key();
    if (!rows.is_array() || holds(stem, "/")) continue;
    if (!std::all_of(rows.begin(), rows.end(), [](const auto& row) { return row.is_object(); })) continue;
    if (is_csv_of(read_own_file(folder / (stem + ".csv")), rows)) names.push_back(stem + ".csv");
    if (is_latex_of(read_own_file(folder / (stem + ".tex")), rows)) names.push_back(stem + ".tex");
    for (const auto& part : rows) {
      if (part.contains("id") && part["id"].is_string())
        add_table_files(part, prefix + part["id"].get<std::string>() + '.', folder, names);
    }
  }
}

bool is_plot_of(const std::filesystem::path& file, const std::string& page) {
  const std::string key = split(file.stem().string(), '.').back();
  const auto is_key = [&](const char* pattern) { return fnmatch(pattern, key.c_str(), 0) == 0; };
  if (file.extension() != ".svg" || std::ranges::none_of(released_plots, is_key)) return false;
  const std::string svg = read_own_file(file);
  return svg.starts_with("<svg") && holds(page, svg);
}

}  // namespace

Names files_of_unlisted_report(const std::filesystem::path& folder) {
  const std::string page = read_own_file(folder / "report.html");
  if (!holds(page, "<h2>How to read this report</h2>") || !holds(page, "Rerun: <code>driftcheck ")) return {};
  Names names{"report.html"};
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (is_plot_of(entry.path(), page)) names.push_back(entry.path().filename().string());
  }
  const auto results = nlohmann::json::parse(read_own_file(folder / "results.json"), nullptr, false);
  if (results.contains("schema") && results.contains("command") && results.contains("provenance")) {
    names.emplace_back("results.json");
    add_table_files(results, "", folder, names);
  }
  return names;
}

}  // namespace driftcheck
