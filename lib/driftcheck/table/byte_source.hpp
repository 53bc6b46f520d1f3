#pragma once

#include <filesystem>
#include <memory>
#include <string>

struct gzFile_s;

namespace driftcheck {

/// The bytes of a file or a stream, plain or compressed with gzip, from any offset.
class ByteSource {
 public:
  /// The path `-` is standard input.
  explicit ByteSource(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Fewer than `most` only at the end. Throws InputError if the file is damaged or cut short.
  std::string read(std::size_t most);
  void seek(std::size_t offset);

 private:
  struct Close {
    void operator()(gzFile_s* file) const;
  };

  std::string name_;
  std::unique_ptr<gzFile_s, Close> file_;
};

}  // namespace driftcheck
