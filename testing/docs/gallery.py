"""Runs the commands under some headings of docs/gallery.md, and checks that each section makes its picture.

Usage: gallery.py FOLDER...
The folders hold the examples and the command.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The other sections run one program alone, as testing/examples does, or need MPI.
HEADINGS = ["gyroid", "in_situ", "gray_scott", "wave", "make_data.py"]


def read_size(picture: Path) -> bytes:
    """The width and height in a PNG file's header."""
    return picture.read_bytes()[16:24]


def main(*folders: str) -> None:
    environment = os.environ | {"PATH": os.pathsep.join([*folders, os.environ["PATH"]])}
    page = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    for heading in HEADINGS:
        section = page.split(f"\n## {heading}\n")[1]
        shown = ROOT / "docs" / re.findall(r"\((gallery/\w+\.png)\)", section)[0]
        commands = re.findall(r"```sh\n(.*?)```", section, re.S)[0]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "examples").symlink_to(ROOT / "examples")
            subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, check=True)
            (made,) = Path(folder).glob(f"{shown.stem}*.png")
            assert read_size(made) == read_size(shown), heading


if __name__ == "__main__":
    main(*sys.argv[1:])
