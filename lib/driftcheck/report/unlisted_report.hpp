#pragma once

#include <filesystem>

#include "driftcheck/base/names.hpp"

namespace driftcheck {

/// The files of a report that has no manifest, as version 0.1.0 wrote none. A file counts if it has the name
/// of a table or plot of that report, and its content agrees with report.html and results.json.
Names files_of_unlisted_report(const std::filesystem::path& folder);

}  // namespace driftcheck
