#pragma once

#include <stdexcept>
#include <string>

namespace driftcheck {

/// The caller's input is wrong. The message names the cause and the place.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The input was acceptable, but the work could not be finished.
struct WorkError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The arithmetic in use cannot give a trustworthy answer.
struct PrecisionError : WorkError {
  using WorkError::WorkError;
};

/// Runs `read`, and puts `place` (an option, or a file and line) in front of any InputError.
template <class Read>
auto at_place(const std::string& place, Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace driftcheck
