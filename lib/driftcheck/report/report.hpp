#pragma once

#include <map>
#include <string>
#include <vector>

#include "driftcheck/base/files.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/report/output_folder.hpp"

namespace driftcheck {

/// A Finding, with how it came about.
struct Report {
  std::string command;
  Record inputs;
  Record provenance;
  Finding finding;
  std::string command_line;  ///< as typed; the HTML page shows it
  /// Digits that tables for readers show of an enclosure. JSON and CSV always hold both ends in full.
  int table_digits = 10;
};

std::string render_text(const Report& report);
/// The fields of its JSON, with their types.
Record fields_of(const Report& report);
std::string render_json(const Report& report);

/// The SVG of each plot that could be drawn.
using Figures = std::map<const Plot*, std::string>;
/// Adds a warning for each plot that is left out.
Figures draw_figures(const Finding& finding, Names& warnings);

enum class HtmlForm {
  page,
  fragment,  ///< for a notebook: its style reaches nothing outside it
};
std::string render_html(const Report& report, const Figures& figures, HtmlForm form);

/// A table or plot of a Finding or of one of its parts, with a name that is unique in the report.
template <class Exhibit>
struct Named {
  std::string name;
  const Exhibit* exhibit;
};
std::vector<Named<Table>> all_tables(const Finding& finding);
std::vector<Named<Plot>> all_plots(const Finding& finding);

/// The warnings of a Finding, and then those of its parts under their ids.
Names all_warnings(const Finding& finding);

/// The keys of the tables and plots that a report may hold, as shell patterns. A part's begin with its id
/// and a dot.
struct Exhibits {
  Names tables;
  Names plots;
  Names others;  ///< whole names of files

  /// Patterns for all the files of that report.
  [[nodiscard]] Names file_patterns() const;
};

/// An output format makes files, named relative to the output folder.
using Format = std::vector<OutputFile>(const Report& report, const Figures& figures);
#define DRIFTCHECK_FORMAT(name) Format name##_files;
#include "driftcheck/report/formats.def"
#undef DRIFTCHECK_FORMAT

/// Writes every format into `folder`, all or nothing. Returns a warning for each plot that was left out.
Names write_report(const Report& report, const OutputFolder& folder);

}  // namespace driftcheck
