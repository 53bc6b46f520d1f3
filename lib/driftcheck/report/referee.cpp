#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/latex_text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/math_text.hpp"
#include "driftcheck/report/report.hpp"

// A note for the authors of a paper.
namespace driftcheck {
namespace {

constexpr std::string_view preamble = R"(\documentclass[10pt]{article}
\usepackage{amsmath,amssymb}
\usepackage[margin=2.4cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{3pt}
\sloppy
\begin{document}
)";

std::string paragraphs_of(const Names& texts) {
  std::string latex;
  for (const std::string& text : texts) latex += latex_text(text) + "\n\n";
  return latex;
}

std::string quoted_statement(const Finding& entry, const Typeset& lines) {
  if (!lines.empty()) return "\\begin{quote}\n" + latex_of(lines) + "\\end{quote}\n";
  return "\\begin{quote}\\raggedright\n" + latex_formula(entry.statement.value().formula) +
         "\n\\end{quote}\n";
}

std::string account_of(const Finding& review, const ErrorNote& error) {
  const Finding& entry = part_of(review, error.id);
  std::string latex = fmt::format("\\subsection{{{}}}\n\\emph{{{}}} (\\texttt{{{}}}): \\textbf{{{}}}.\n",
                                  latex_text(entry.title), latex_text(entry.statement.value().source),
                                  latex_text(entry.id), to_text(entry.verdict, {}));
  latex += quoted_statement(entry, lines_against(entry.typeset)) + paragraphs_of(error.explanation);
  for (const auto& [id, trust] : error.repairs) {
    const Finding& repair = part_of(review, id);
    latex += fmt::format("\\textbf{{Repair}} ({}): {}. {}\n", to_text(repair.verdict, {}),
                         latex_text(repair.title), latex_text(trust));
    latex += quoted_statement(repair, lines_of_repair(repair.typeset, entry.typeset));
  }
  return latex;
}

}  // namespace

std::vector<OutputFile> referee_files(const Report& report, const Figures& /*figures*/) {
  const Finding& finding = report.finding;
  if (!finding.review) return {};
  std::string latex =
      fmt::format("{}\\begin{{center}}\\Large {}\\end{{center}}\n", preamble, latex_text(finding.title));
  latex += paragraphs_of(finding.summary);
  latex +=
      "A \\emph{refuted} statement has a witness, and a \\emph{certified} one a proof, both checked in exact "
      "or interval "
      "arithmetic. \\emph{Rejected} means strong evidence short of that, and \\emph{consistent} that a "
      "search found "
      "nothing. Each verdict is about the statement as it is restated here, so please tell us of any "
      "misreading.\n";
  for (const ErrorGroup& group : *finding.review) {
    latex += fmt::format("\\section{{{}}}\n{}\n", latex_text(group.title), latex_text(group.meaning));
    for (const ErrorNote& error : group.errors) latex += account_of(finding, error);
  }
  for (const Table& table : finding.tables) {
    if (table.title.empty()) continue;
    latex +=
        fmt::format("\\section{{{}}}\n{}\n\\begin{{itemize}}\\raggedright\\setlength{{\\itemsep}}{{0pt}}\n",
                    latex_text(table.title), latex_text(table.caption));
    for (Names row : to_grid(table, report.table_digits).rows) {
      for (std::string& cell : row) cell = latex_text(cell);
      latex += fmt::format("\\item {}: {}\n", row.front(), joined(std::span(row).subspan(1), "; "));
    }
    latex += "\\end{itemize}\n";
  }
  return {{"referee.tex", latex + paragraphs_of(finding.notes) + "\\end{document}\n"}};
}

}  // namespace driftcheck
