#pragma once

#include <filesystem>

#include "driftcheck/report/manifest.hpp"

namespace driftcheck {

/// The files of the reports in a folder that has no manifest, as version 0.1.0 wrote none. They are known by
/// their form, and those of the latest report by its report.html and results.json too.
OwnFiles files_of_unlisted_reports(const std::filesystem::path& folder);

}  // namespace driftcheck
