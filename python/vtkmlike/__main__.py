"""Starts the vtkmlike command, which the wheel carries beside its libraries."""

import os
import signal
import sys


def main() -> None:
    package = os.path.dirname(os.path.abspath(__file__))
    # The system's libraries that the wheel carries do not know where each other are.
    folders = [os.path.join(package, "lib"), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    # Python ignores these two, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    environment = {**os.environ, "LD_LIBRARY_PATH": ":".join(folders)}
    os.execve(os.path.join(package, "bin", "vtkmlike"), ["vtkmlike", *sys.argv[1:]], environment)


if __name__ == "__main__":
    main()
