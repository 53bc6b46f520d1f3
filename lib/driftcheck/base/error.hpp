#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace driftcheck {

/// The caller's input is wrong. The message names the cause and the place.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One setting of a request is wrong. It has a plain name, such as "lambda" or "valid-for".
///
/// In the message a setting stands in backticks, and the command line shows it as its option:
/// ("window", "give `window` or `gamma`"). A message that does not name its setting gets it in front.
class SettingError : public InputError {
 public:
  SettingError(const std::string& setting, const std::string& message);

  [[nodiscard]] const std::string& setting() const { return *setting_; }

 private:
  std::shared_ptr<const std::string> setting_;  // so that a copy cannot throw
};

/// The input was acceptable, but the work could not be finished.
struct WorkError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The arithmetic in use cannot give a trustworthy answer.
struct PrecisionError : WorkError {
  using WorkError::WorkError;
};

/// The caller asked the work to stop; see StopSignal.
struct Cancelled : WorkError {
  Cancelled() : WorkError("the work was cancelled") {}
};

/// Runs `read`, and puts `place` (an option, or a file and line) in front of any InputError.
template <class Read>
auto at_place(const std::string& place, Read&& read) {
  try {
    return read();
  } catch (const SettingError& error) {
    throw SettingError(error.setting(), place + ": " + error.what());
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

/// Runs `read`, and blames any InputError on a setting.
template <class Read>
auto in_setting(const std::string& setting, Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw SettingError(setting, error.what());
  }
}

}  // namespace driftcheck
