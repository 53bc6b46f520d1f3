#include <cstdint>
#include <string>

#include "driftcheck/base/error.hpp"
#include "driftcheck/certificate/recheck.hpp"

// Rechecks any bytes as a results file. Only a refusal or a result may come of it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    driftcheck::recheck({std::string(reinterpret_cast<const char*>(data), size)}, {});
  } catch (const driftcheck::InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
