"""A scratch folder whose bin/ holds stand-ins for a machine's tools."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("CMAKE", "cmake")


class Machine(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.bin = self.folder / "bin"
        self.bin.mkdir()
        self.path = f"{self.bin}:{os.environ['PATH']}"

    def add_tool(self, name: str, script: str) -> Path:
        tool = self.bin / name
        tool.unlink(missing_ok=True)
        tool.write_text(f"#!/bin/sh\n{script}\n")
        tool.chmod(0o755)
        return tool

    def call(self, *words: object, **variables: str) -> tuple[int, str]:
        """The exit status and the output, with its lines joined, since CMake breaks them."""
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("CUDA", "VTKMLIKE_"))}
        done = subprocess.run(
            list(map(str, words)),
            cwd=self.folder,
            env=kept | {"PATH": self.path} | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, " ".join(done.stdout.split())
