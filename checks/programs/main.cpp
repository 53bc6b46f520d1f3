#include "checks/commands/entry_point.hpp"

int main(int argc, char** argv) {
  return driftcheck::run_main({argv, argv + argc}, {DRIFTCHECK_ONLY_COMMAND});
}
