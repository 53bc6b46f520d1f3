#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Runs a bash script in the folder, with the built programs first on the PATH.
inline Outcome shell(const TempDir& dir, const std::string& script) {
  const std::string file = dir.write(".script", "cd \"$(dirname \"$0\")\"\nPATH='" DRIFTCHECK_BIN_DIR
                                                "':$PATH\nexec >.out 2>.err\n" +
                                                    script + "\n");
  const int status = std::system(("bash '" + file + "'").c_str());
  return {WEXITSTATUS(status), dir.read(".out"), dir.read(".err")};
}

}  // namespace driftcheck::test
