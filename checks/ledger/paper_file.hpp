#pragma once

#include <filesystem>

#include "checks/ledger/ledger.hpp"

namespace driftcheck {

Names built_in_papers();
/// The one that ships with the program and has this entry.
std::optional<std::string> built_in_paper_with(std::string_view id);

/// These read paper.toml and all that it names. An InputError gives the file, the line and the column.
Paper built_in_paper(const std::string& name);
Paper read_paper(const std::filesystem::path& folder);

}  // namespace driftcheck
