"""The command `driftcheck`."""

import os
import signal
import sys

from driftcheck import _core


def main() -> int:
    """Run the command line, as the C++ program does."""
    # Python's own handler would wait for the work to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main([os.fsencode(word) for word in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
