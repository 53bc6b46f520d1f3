#include "driftcheck/parallel/checkpoint.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

constexpr std::string_view checkpoint_mark = "driftcheck checkpoint ";

std::string first_line(std::string_view body) {
  boost::crc_32_type checksum;
  checksum.process_bytes(body.data(), body.size());
  return fmt::format("{}{} {:08x}\n", checkpoint_mark, checkpoint_version, checksum.checksum());
}

}  // namespace

std::string encode_checkpoint(Checkpoint checkpoint) {
  const std::string body = to_bytes(checkpoint);
  return first_line(body) + body;
}

Checkpoint decode_checkpoint(std::string_view bytes) {
  if (!bytes.starts_with(checkpoint_mark)) throw InputError("not a driftcheck checkpoint");
  if (!bytes.starts_with(fmt::format("{}{} ", checkpoint_mark, checkpoint_version))) {
    throw InputError("a checkpoint in a format that this version cannot read");
  }
  const auto body = bytes.substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(first_line(body)))
    throw InputError("the checkpoint is damaged: its checksum does not match");
  Checkpoint checkpoint;
  load_bytes(body, checkpoint);
  return checkpoint;
}

}  // namespace driftcheck
