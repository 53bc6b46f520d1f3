#pragma once

#include <string>
#include <string_view>

#include "driftcheck/parallel/job_state.hpp"

namespace driftcheck {

/// The file format is in docs/commands.md.
inline constexpr int checkpoint_version = 1;

struct Checkpoint {
  std::string settings;
  std::string instruction_set;
  JobState state;

  void transfer(Archive& archive) { archive(settings, instruction_set, state); }
};

std::string encode_checkpoint(Checkpoint checkpoint);

/// Throws InputError if the bytes are not a whole checkpoint of a known version.
Checkpoint decode_checkpoint(std::string_view bytes);

}  // namespace driftcheck
