#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/checkpoint.hpp"

/// Tries the bytes as a whole file, and as the body behind a correct checksum.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace driftcheck;
  const std::string_view bytes(data, size);
  try {
    Checkpoint checkpoint;
    if (bytes.starts_with('d')) {
      checkpoint = decode_checkpoint(bytes);
    } else {
      load_bytes(bytes, checkpoint);
    }
    checkpoint.state.validate(
        {.runs = 1000, .horizon = 1000, .slots = checkpoint.state.totals.size(), .batch_size = 8});
    JobState().merge(checkpoint.state.share(1, 3));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
