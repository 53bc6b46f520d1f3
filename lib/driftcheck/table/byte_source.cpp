#include "driftcheck/table/byte_source.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t spool_chunk_bytes = 1 << 16;
constexpr std::size_t max_spooled_bytes = std::size_t{2} << 30;

/// A copy in a temporary file, since a pipe can be read only once.
File spooled(std::FILE* input, const std::string& name) {
  File copy(std::tmpfile());
  std::string chunk(spool_chunk_bytes, '\0');
  for (std::size_t total = 0; copy && std::feof(input) == 0; total += spool_chunk_bytes) {
    if (total > max_spooled_bytes)
      throw InputError(name + ": longer than the limit of 2 GiB for a stream; name a file instead");
    const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), input);
    if (std::ferror(input) != 0) throw InputError(name + ": cannot read it");
    if (std::fwrite(chunk.data(), 1, size, copy.get()) != size) copy.reset();
  }
  if (!copy || std::fflush(copy.get()) != 0) throw WorkError("cannot keep a temporary copy of " + name);
  return copy;
}

File open_rewindable(const std::filesystem::path& path, const std::string& name) {
  if (path == "-") {
    InputWatch::announce("/dev/stdin");
    return spooled(stdin, name);
  }
  File file = open_for_reading(path);
  if (is_directory(path)) throw InputError(name + ": this is a folder, not a file");
  return is_regular_file(path) ? std::move(file) : spooled(file.get(), name);
}

}  // namespace

void ByteSource::Close::operator()(gzFile_s* file) const { gzclose(file); }

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()) {
  const File opened = open_rewindable(path, name_);
  const int descriptor = fcntl(fileno(opened.get()), F_DUPFD_CLOEXEC, 0);  // zlib closes its own
  if (descriptor >= 0 && lseek(descriptor, 0, SEEK_SET) == 0) file_.reset(gzdopen(descriptor, "rb"));
  if (file_) return;
  if (descriptor >= 0) close(descriptor);
  throw WorkError("cannot open " + name_);
}

std::string ByteSource::read(std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(gzfread(bytes.data(), 1, most, file_.get()));
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_BUF_ERROR) throw InputError(name_ + ": the compressed file is cut short");
  if (error == Z_DATA_ERROR) throw InputError(name_ + ": the compressed file is damaged");
  if (error != Z_OK) throw InputError(name_ + ": cannot read it");
  return bytes;
}

void ByteSource::seek(std::size_t offset) {
  if (gzseek(file_.get(), static_cast<z_off_t>(offset), SEEK_SET) < 0)
    throw WorkError("cannot read " + name_ + " again");
}

}  // namespace driftcheck
