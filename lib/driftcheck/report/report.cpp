#include "driftcheck/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/report/drawing.hpp"

namespace driftcheck {
namespace {

template <class Exhibit>
void collect(const Finding& finding, std::vector<Exhibit> Finding::* member, const std::string& prefix,
             std::vector<Named<Exhibit>>& found) {
  for (const auto& exhibit : finding.*member) found.push_back({prefix + exhibit.key, &exhibit});
  for (const auto& part : finding.parts) collect(part, member, prefix + part.id + ".", found);
}

}  // namespace

std::vector<Named<Table>> all_tables(const Finding& finding) {
  std::vector<Named<Table>> found;
  collect(finding, &Finding::tables, "", found);
  return found;
}

std::vector<Named<Plot>> all_plots(const Finding& finding) {
  std::vector<Named<Plot>> found;
  collect(finding, &Finding::plots, "", found);
  return found;
}

Names all_warnings(const Finding& finding) {
  Names warnings = finding.warnings;
  for (const auto& part : finding.parts) {
    for (const auto& warning : all_warnings(part)) warnings.push_back(part.id + ": " + warning);
  }
  return warnings;
}

Names Exhibits::file_patterns() const {
  Names patterns{"report.html", "results.json"};
  for (const auto& key : tables) patterns.insert(patterns.end(), {key + ".csv", key + ".tex"});
  for (const auto& key : plots) patterns.push_back(key + ".svg");
  patterns.insert(patterns.end(), others.begin(), others.end());
  return patterns;
}

Figures draw_figures(const Finding& finding, Names& warnings) {
  Figures figures;
  for (const auto& [name, plot] : all_plots(finding)) {
    try {
      if (auto svg = draw(*plot)) figures[plot] = std::move(*svg);
    } catch (const WorkError& error) {
      warnings.push_back(fmt::format("the plot {} is left out: {}", name, error.what()));
    }
  }
  return figures;
}

Names write_report(const Report& report, const OutputFolder& folder) {
  Names warnings;
  const Figures figures = draw_figures(report.finding, warnings);
  std::vector<OutputFile> files;
  for (Format* format : {
#define DRIFTCHECK_FORMAT(name) name##_files,
#include "driftcheck/report/formats.def"
#undef DRIFTCHECK_FORMAT
       }) {
    std::ranges::move(format(report, figures), std::back_inserter(files));
  }
  folder.write(std::move(files));
  return warnings;
}

}  // namespace driftcheck
