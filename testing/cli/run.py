"""Usage: run.py VTKMLIKE DEVICE SUITE..."""

import os
import subprocess
import sys
import unittest

from harness import Case


def main() -> int:
    command, device, *suites = sys.argv[1:]
    Case.command, Case.device = os.path.abspath(command), device.lower()
    # This prints the reason if the device cannot be used.
    if subprocess.run(
        [Case.command, "devices", "--device", Case.device], stdout=subprocess.DEVNULL
    ).returncode:
        return 1
    result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromNames(suites))
    if result.testsRun == len(result.skipped) > 0:
        print(result.skipped[0][1])
        return 77
    return int(not result.wasSuccessful() or result.testsRun == 0)


if __name__ == "__main__":
    sys.exit(main())
