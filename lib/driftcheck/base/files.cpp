#include "driftcheck/base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

thread_local const InputWatch* innermost_watch = nullptr;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_to_disk(const std::filesystem::path& path, std::string_view content) {
  const File file(std::fopen(path.c_str(), "wb"));
  const bool written = file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
                       std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  return written ? std::error_code() : last_error();
}

}  // namespace

InputWatch::InputWatch(std::function<void(const std::filesystem::path&)> check)
    : check_(std::move(check)), outer_(innermost_watch) {
  innermost_watch = this;
}

InputWatch::~InputWatch() { innermost_watch = outer_; }

void InputWatch::announce(const std::filesystem::path& path) {
  for (const InputWatch* watch = innermost_watch; watch != nullptr; watch = watch->outer_)
    watch->check_(path);
}

File open_for_reading(const std::filesystem::path& path) {
  InputWatch::announce(path);
  File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw InputError(fmt::format("{}: cannot open it: {}", path.string(), last_error().message()));
  return file;
}

void require_size(std::string_view text, std::string_view name, std::size_t max_bytes) {
  if (text.size() > max_bytes)
    throw InputError(fmt::format("{}: larger than the limit of {} bytes", name, max_bytes));
}

std::string read_rest(std::FILE* file, std::string_view name, std::size_t max_bytes) {
  std::string content;
  std::array<char, 1 << 16> buffer{};
  while (std::feof(file) == 0) {
    content.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
    if (std::ferror(file) != 0)
      throw InputError(fmt::format("{}: cannot read it: {}", name, last_error().message()));
    require_size(content, name, max_bytes);
  }
  return content;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  return read_rest(open_for_reading(path).get(), path.string(), max_bytes);
}

void write_atomically(std::span<const OutputFile> files) {
  std::vector<std::filesystem::path> drafts;
  const auto give_up_on = [&](const OutputFile& file, std::error_code error) {
    if (!error) return;
    std::error_code ignored;
    for (const auto& draft : drafts) std::filesystem::remove(draft, ignored);
    throw WorkError(fmt::format("cannot write {}: {}", file.path.string(), error.message()));
  };
  for (const auto& file : files) {
    if (is_directory(file.path)) give_up_on(file, std::make_error_code(std::errc::is_a_directory));
    drafts.emplace_back(fmt::format("{}.{}.tmp", file.path.string(), getpid()));
    give_up_on(file, write_to_disk(drafts.back(), file.content));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code error;
    std::filesystem::rename(drafts[i], files[i].path, error);
    give_up_on(files[i], error);
  }
}

}  // namespace driftcheck
