#include "driftcheck/report/report.hpp"

namespace driftcheck {

std::vector<OutputFile> svg_files(const Report& report, const Figures& figures) {
  std::vector<OutputFile> files;
  for (const auto& [name, plot] : all_plots(report.finding)) {
    if (figures.contains(plot)) files.push_back({name + ".svg", figures.at(plot)});
  }
  return files;
}

}  // namespace driftcheck
