#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driftcheck/base/files.hpp"
#include "driftcheck/base/names.hpp"
#include "driftcheck/report/manifest.hpp"

namespace driftcheck {

enum class Overwrite { own_files, any_file };

/// A folder that a report is about to go into. It replaces what an earlier report wrote there, clears that
/// report's leftovers, and never touches an input.
class OutputFolder {
 public:
  /// `expected` has shell patterns for the files that the report may hold. Throws WorkError if the folder
  /// cannot be written. Nothing changes in it before `write`.
  OutputFolder(std::filesystem::path folder, Names expected, Overwrite overwrite = Overwrite::own_files);

  /// Keeps a file as it is, even one that does not exist yet. Throws SettingError if the report may need
  /// its place.
  void protect(const std::filesystem::path& input);

  /// Throws SettingError if an expected file is there and may not be replaced. `write` checks again.
  void require_room() const;

  /// Writes the files, which are named relative to the folder: all of them, or none.
  void write(std::vector<OutputFile> files) const;

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }

 private:
  [[nodiscard]] bool expects(const std::string& name) const;
  [[nodiscard]] Names expected_and_present() const;
  [[nodiscard]] bool is_input(const std::string& name) const;
  void require_no_input(const std::string& name) const;
  void require_replaceable(const Names& names, const OwnFiles& own) const;

  std::filesystem::path folder_;
  Names expected_;
  Overwrite overwrite_;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace driftcheck
