#include "driftcheck/report/output_folder.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_unusable(const fs::path& path, std::error_code cause) {
  throw WorkError(fmt::format("cannot write the report to {}: {}", path.string(), cause.message()));
}

/// Tries a write in the folder, or in the nearest one above it that exists. Permissions alone would miss a
/// read-only or full disk.
void require_writable(const fs::path& folder) {
  fs::path nearest = fs::absolute(folder);
  std::error_code error;
  while (fs::symlink_status(nearest, error).type() == fs::file_type::not_found)
    nearest = nearest.parent_path();
  if (error) throw_unusable(folder, error);
  std::string probe = (nearest / ".driftcheck-XXXXXX").string();
  const int descriptor = mkstemp(probe.data());
  if (descriptor < 0) throw_unusable(folder, {errno, std::generic_category()});
  if (::write(descriptor, "\n", 1) < 0) error = {errno, std::generic_category()};
  close(descriptor);
  unlink(probe.c_str());
  if (error) throw_unusable(folder, error);
}

/// Whether two paths lead to one file, through any links, or would once it exists.
bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::equivalent(a, b, error)) return true;
  const fs::path place = fs::weakly_canonical(fs::absolute(a), error);
  return !error && place == fs::weakly_canonical(fs::absolute(b), error);
}

bool is_among(const std::string& name, const Names& names) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, Names expected, Overwrite overwrite)
    : folder_(std::move(folder)), expected_(std::move(expected)), overwrite_(overwrite) {
  require_writable(folder_);
}

bool OutputFolder::expects(const std::string& name) const {
  return std::ranges::any_of(
      expected_, [&](const std::string& pattern) { return fnmatch(pattern.c_str(), name.c_str(), 0) == 0; });
}

void OutputFolder::protect(const fs::path& input) {
  inputs_.push_back(input);
  Names names = expected_and_present();
  if (const std::string name = input.filename().string(); expects(name)) names.push_back(name);
  for (const auto& name : names) require_no_input(name);
}

void OutputFolder::require_room() const { require_replaceable(expected_and_present(), own_files(folder_)); }

void OutputFolder::write(std::vector<OutputFile> files) const {
  Names names;
  names.reserve(files.size());
  for (const auto& file : files) names.push_back(file.path.string());
  OwnFiles earlier = own_files(folder_);
  require_replaceable(names, earlier);

  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw_unusable(folder_, error);

  const std::string new_lines = manifest_of(files);
  const std::string earlier_lines = manifest_lines(folder_, earlier);
  std::erase_if(earlier.older, [&](const std::string& name) { return is_among(name, names); });
  const std::string kept_lines = manifest_lines(folder_, {.older = earlier.older});
  for (auto& file : files) file.path = folder_ / file.path;
  // At first the manifest covers both reports, so that a kill between two renames disowns no file.
  files.insert(files.begin(), {folder_ / manifest_name, new_lines + earlier_lines});
  write_atomically(files);
  if (earlier_lines.empty()) return;

  for (const auto& name : earlier.latest) {
    if (is_among(name, names) || is_input(name)) continue;
    fs::remove(folder_ / name, error);
    if (error)
      throw WorkError(fmt::format("cannot remove {}: {}", (folder_ / name).string(), error.message()));
  }
  write_atomically(std::array{OutputFile{folder_ / manifest_name, new_lines + kept_lines}});
}

Names OutputFolder::expected_and_present() const {
  Names names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder_, absent)) {
    if (std::string name = entry.path().filename().string(); expects(name)) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

bool OutputFolder::is_input(const std::string& name) const {
  return std::ranges::any_of(inputs_,
                             [&](const fs::path& input) { return same_file(input, folder_ / name); });
}

void OutputFolder::require_no_input(const std::string& name) const {
  if (!is_input(name)) return;
  throw SettingError("out",
                     fmt::format("the report would replace {}, which this command uses; name another folder",
                                 (folder_ / name).string()));
}

void OutputFolder::require_replaceable(const Names& names, const OwnFiles& own) const {
  Names foreign;
  for (const auto& name : names) {
    require_no_input(name);
    const fs::path path = folder_ / name;
    if (is_directory(path)) throw_unusable(path, std::make_error_code(std::errc::is_a_directory));
    const fs::file_status status = fs::symlink_status(path);
    // An empty file has nothing to lose, and the shell makes one for `--json > DIR/results.json`.
    const bool vacant = !exists(status) || (is_regular_file(status) && fs::is_empty(path));
    if (!vacant && !is_among(name, own.latest) && !is_among(name, own.older))
      foreign.push_back(path.string());
  }
  if (foreign.empty() || overwrite_ == Overwrite::any_file) return;
  throw SettingError(
      "out", fmt::format("the report may replace {}, which driftcheck did not write, or not as it is now; "
                         "name another folder, or give `force`",
                         one_line(joined(foreign))));
}

}  // namespace driftcheck
