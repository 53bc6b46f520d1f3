#include "driftcheck/report/manifest.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/report/unlisted_report.hpp"

namespace driftcheck {
namespace {

constexpr const char* older_mark = "older\t";

}  // namespace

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

OwnFiles own_files(const std::filesystem::path& folder) {
  const std::string manifest = read_own_file(folder / manifest_name);
  if (manifest.empty()) return files_of_unlisted_reports(folder);
  OwnFiles own;
  for (const auto& line : split(manifest, '\n')) {
    // Only the last part of a name counts, so that no manifest can lead out of its folder.
    const std::string name = std::filesystem::path(split(line, '\t').back()).filename().string();
    const std::string content = read_own_file(folder / name);
    if (content.empty() || !(line + '\n').ends_with(manifest_line(name, content))) continue;
    (line.starts_with(older_mark) ? own.older : own.latest).push_back(name);
  }
  return own;
}

std::string manifest_lines(const std::filesystem::path& folder, const OwnFiles& files) {
  std::string text;
  for (const auto& name : files.latest) text += manifest_line(name, read_own_file(folder / name));
  for (const auto& name : files.older) text += older_mark + manifest_line(name, read_own_file(folder / name));
  return text;
}

}  // namespace driftcheck
