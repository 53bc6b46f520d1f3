#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "driftcheck/base/files.hpp"
#include "driftcheck/base/names.hpp"

// A report lists its files in a manifest, so that the next one can tell them from the user's own.
namespace driftcheck {

inline constexpr std::string_view manifest_name = ".driftcheck-files";

/// A file's checksum, size and name.
std::string manifest_line(const std::string& name, std::string_view content);
std::string manifest_of(std::span<const OutputFile> files);

/// The files in a folder that reports wrote, and that nobody has changed since.
struct OwnFiles {
  Names latest;
  /// Version 0.1.0 left these behind. One could be a user's copy, so they may be replaced, but not removed.
  Names older;
};

OwnFiles own_files(const std::filesystem::path& folder);

/// The manifest's lines for files that are in the folder now.
std::string manifest_lines(const std::filesystem::path& folder, const OwnFiles& files);

/// The bytes of a plain file in a report's folder. Empty for a link, or for one that cannot be read.
std::string read_own_file(const std::filesystem::path& path);

}  // namespace driftcheck
