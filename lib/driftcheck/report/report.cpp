#include "driftcheck/report/report.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/report/gnuplot.hpp"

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

std::optional<std::string> write_report(const Report& report, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw WorkError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));

  std::optional<std::string> warning;
  Figures figures;
  try {
    for (const auto& [name, plot] : all_plots(report.finding)) {
      if (auto svg = draw(*plot)) figures[plot] = std::move(*svg);
    }
  } catch (const GnuplotMissing& missing) {
    warning = missing.what();
  }

  std::vector<OutputFile> files;
  for (Format* format : {
#define DRIFTCHECK_FORMAT(name) name##_files,
#include "driftcheck/report/formats.def"
#undef DRIFTCHECK_FORMAT
       }) {
    for (auto& [name, content] : format(report, figures))
      files.push_back({folder / name, std::move(content)});
  }
  write_atomically(files);
  return warning;
}

}  // namespace driftcheck
