#include "driftcheck/report/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/report/unlisted_report.hpp"

namespace driftcheck {

std::string manifest_line(const std::string& name, std::string_view content) {
  boost::crc_32_type checksum;
  checksum.process_bytes(content.data(), content.size());
  return fmt::format("{:08x}\t{}\t{}\n", checksum.checksum(), content.size(), name);
}

std::string manifest_of(std::span<const OutputFile> files) {
  std::string text = "# What driftcheck wrote here, and may replace or remove: CRC-32, bytes, name.\n";
  for (const auto& [path, content] : files) text += manifest_line(path.string(), content);
  return text;
}

std::string read_own_file(const std::filesystem::path& path) {
  constexpr std::size_t largest_report_file = std::size_t{1} << 30;
  std::error_code absent;
  if (!is_regular_file(std::filesystem::symlink_status(path, absent))) return {};
  try {
    return read_file(path, largest_report_file);
  } catch (const InputError&) {
    return {};
  }
}

Names own_files(const std::filesystem::path& folder) {
  const std::string manifest = read_own_file(folder / manifest_name);
  if (manifest.empty()) return files_of_unlisted_report(folder);
  Names names;
  for (const auto& line : split(manifest, '\n')) {
    // Only the last part of a name counts, so that no manifest can lead out of its folder.
    const std::string name = std::filesystem::path(split(line, '\t').back()).filename().string();
    const std::string content = read_own_file(folder / name);
    if (content.empty() || manifest_line(name, content) != line + '\n') continue;
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

}  // namespace driftcheck
