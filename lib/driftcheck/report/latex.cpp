#include "driftcheck/base/text.hpp"
#include "driftcheck/report/latex_text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/math_text.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

std::string latex_row(Names cells) {
  for (auto& cell : cells) cell = latex_text(cell);
  return joined(cells, " & ") + " \\\\\n";
}

/// A bare tabular, for \input inside the user's own table environment. It needs no package.
std::string latex_table(const Table& table, int digits) {
  const Grid grid = to_grid(table, digits);
  std::string text = "% " + latex_text(table.title) + "\n\\begin{tabular}{";
  for (const bool numeric : grid.numeric) text += numeric ? 'r' : 'l';
  text += "}\n\\hline\n" + latex_row(grid.header) + "\\hline\n";
  for (const auto& row : grid.rows) text += latex_row(row);
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace

std::vector<OutputFile> latex_files(const Report& report, const Figures& /*figures*/) {
  std::vector<OutputFile> files;
  for (const auto& [name, table] : all_tables(report.finding)) {
    if (!table->title.empty()) files.push_back({name + ".tex", latex_table(*table, report.table_digits)});
  }
  const auto add_claim = [&](const Finding& finding, const std::string& name) {
    if (!finding.typeset.empty())
      files.push_back({name, "% It needs amsmath and amssymb.\n" + latex_of(finding.typeset)});
  };
  add_claim(report.finding, "claim.tex");
  for (const Finding& part : report.finding.parts) add_claim(part, part.id + ".claim.tex");
  return files;
}

}  // namespace driftcheck
