"""Usage: run.py VTKMLIKE DEVICE SUITE...    Exits with 77 if this machine lacks the device."""

import json
import os
import subprocess
import sys
import unittest

from harness import Case


def main() -> int:
    command, device, *suites = sys.argv[1:]
    Case.command, Case.device = os.path.abspath(command), device.lower()
    devices = json.loads(subprocess.check_output([Case.command, "devices", "--json"]))["devices"]
    if not next(each["available"] for each in devices if each["name"] == Case.device):
        return 77
    result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromNames(suites))
    return int(not result.wasSuccessful() or result.testsRun == 0)


if __name__ == "__main__":
    sys.exit(main())
