#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace driftcheck {

/// A file that travels inside the program. See driftcheck_embed in CMake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// While one exists, it is told of each file that its thread is about to read, and may refuse it by
/// throwing. So the program learns of inputs that only another input names.
class InputWatch {
 public:
  explicit InputWatch(std::function<void(const std::filesystem::path&)> check);
  ~InputWatch();
  InputWatch(const InputWatch&) = delete;
  InputWatch& operator=(const InputWatch&) = delete;

  /// open_for_reading calls this. So must any code that opens an input in another way.
  static void announce(const std::filesystem::path& path);

 private:
  std::function<void(const std::filesystem::path&)> check_;
  const InputWatch* outer_;
};

/// Throws InputError if the file cannot be opened.
File open_for_reading(const std::filesystem::path& path);

/// Throws InputError if a text, from a file or from memory, is larger than `max_bytes`.
void require_size(std::string_view text, std::string_view name, std::size_t max_bytes);

/// The rest of an open file, under the rules of read_file. Messages call it `name`.
std::string read_rest(std::FILE* file, std::string_view name, std::size_t max_bytes);

/// The bytes of a file. Throws InputError if it cannot be read or is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

struct OutputFile {
  std::filesystem::path path;
  std::string content;
};

/// Writes every file under a temporary name, and renames them only when all are on disk, so a
/// failed write (WorkError) leaves the earlier files as they were.
void write_atomically(std::span<const OutputFile> files);

}  // namespace driftcheck
