"""Installs a wheel in a fresh virtual environment, and runs the README's example, a worklet and the command.

Usage: installed_wheel.py README COMMAND...
The command makes the wheel, and is given --wheel-dir. This environment lends NumPy, so it needs no network.
"""

import importlib.util
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

# Every Linux has these.
SYSTEM_LIBRARIES = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so")
MAPPED = "print(*{line.split()[-1] for line in open('/proc/self/maps') if '.so' in line})"


def main(readme: str, *make_wheel: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}

        def run(*command: str | Path) -> str:
            return subprocess.check_output(command, cwd=folder, env=environment, text=True)

        run(*make_wheel, "--wheel-dir", folder)
        (wheel,) = folder.glob("vtkmlike-*-linux_*.whl")
        venv.create(folder / "fresh", symlinks=True)
        python = folder / "fresh/bin/python"
        run(
            sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-index", "--no-deps", wheel
        )
        (packages,) = folder.glob("fresh/lib/python*/site-packages")
        numpy = importlib.util.find_spec("numpy")
        assert numpy is not None and numpy.origin is not None
        for part in Path(numpy.origin).parents[1].glob("numpy*"):
            (packages / part.name).symlink_to(part)

        loaded = set(run(python, "-c", f"import vtkmlike; {MAPPED}").split())
        loaded -= set(run(python, "-c", MAPPED).split())
        outside = [
            path for path in loaded if not path.startswith(str(packages)) and "/lib-dynload/" not in path
        ]
        assert len(loaded) > 8 and all(SYSTEM_LIBRARIES.match(Path(path).name) for path in outside), outside
        assert (packages / "vtkmlike/py.typed").exists() and not (packages / "vtkmlike/_filters.pyi").exists()

        example = re.search(r"```python\n(.*?)```", Path(readme).read_text(encoding="utf-8"), re.S)
        assert example is not None
        run(python, "-c", example[1])
        environment["VTKMLIKE_CACHE_DIR"] = str(folder / "cache")
        doubling = "import vtkmlike; print(vtkmlike.Worklet('T x', 'T y', 'y = 2 * x')(21))"
        assert run(python, "-c", doubling) == "42\n"
        report = json.loads(run(folder / "fresh/bin/vtkmlike", "info", "ball.vtp", "--json"))
        assert report["cells"] > 1000, report
        assert (folder / "ball.png").read_bytes().startswith(b"\x89PNG")
        print(f"{wheel.name}: {wheel.stat().st_size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
