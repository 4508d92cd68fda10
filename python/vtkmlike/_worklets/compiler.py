"""Compiles a worklet's module with the host's compiler. It also has what NVRTC's side shares with that."""

import ctypes
import functools
import hashlib
import os
import platform
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from .. import _native
from . import cache
from .text import CompileError, Text

HEADERS = Path(__file__).parent.parent / "include"

#: The device's name only has to be the same for both compilers, since each call names its own.
DEFINITIONS = ("-DNDEBUG", "-DVTKMLIKE_REPRODUCIBLE=1", "-DVTKMLIKE_DEFAULT_DEVICE=Serial")

_OPTIONS = (
    *("-std=c++20", "-O3", "-Werror=return-type"),
    *("-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"),
    *("-shared", "-fPIC", "-fvisibility=hidden", "-fno-plt", "-Wl,-Bsymbolic", "-s"),
)

# GCC and Clang write `body:3:7:`, and NVRTC `body(3):`.
_PLACE = re.compile(
    r"(?:^|\bof )(body|preamble|parameters)[:(](\d+)|line (\d+) of (body|preamble)", re.MULTILINE
)
_ERROR = re.compile(r"^.*?\berror(?: #[\w-]+)?: (.*)", re.MULTILINE)


@functools.cache
def hash_headers() -> str:
    digest = hashlib.sha256()
    for path in sorted(HEADERS.rglob("*.h")):
        digest.update(os.fsencode(path.relative_to(HEADERS)) + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


def explain(text: Text, compiler: str, log: str) -> CompileError:
    """The first error in a compiler's log, at the line of the author's that has it or led to it."""
    error = _ERROR.search(log)
    place = error and (_PLACE.match(error[0]) or _PLACE.search(log))
    if not error or not place:
        return CompileError(f"{text.name}: {compiler} failed:\n{error[0] if error else log[-2000:]}", log)
    return CompileError(text.quote(place[1] or place[4], int(place[2] or place[3]), error[1]), log)


def load_module(text: Text, source: str) -> ctypes.CDLL:
    """Compiles the source, unless it is cached, and loads it.

    The module is never unloaded, since launches and errors keep addresses in it.
    """
    command = _find_compiler()
    libraries = _native.find_worklet_libraries()

    def build() -> bytes:
        with tempfile.TemporaryDirectory(prefix="vtkmlike-") as folder:
            Path(folder, "worklet.cpp").write_text(source, "utf-8", "replace")
            files = ["-isystem", str(HEADERS), "worklet.cpp", "-o", "worklet.so", *libraries, "-ldl"]
            result = _run((*command, *_OPTIONS, *DEFINITIONS, *files), folder)
            if result.returncode != 0:
                raise explain(text, command[0], result.stdout)
            return Path(folder, "worklet.so").read_bytes()

    compiler = [command, _identify(command), _OPTIONS, DEFINITIONS]
    system = [platform.machine(), os.confstr("CS_GNU_LIBC_VERSION"), [Path(each).name for each in libraries]]
    # If another process prunes the entry just before it is loaded, the next attempt builds it again.
    for _ in range(3):
        with cache.open_entry([source, hash_headers(), compiler, system], ".so", build) as entry:
            path = entry[0]
            try:
                return ctypes.CDLL(path)
            except OSError as error:
                cause = str(error).replace(f"{path}: ", "")
                if os.path.exists(path):
                    break
    raise CompileError(f"{text.name} cannot be loaded from {cache.get_folder()}: {cause}")


def _find_compiler() -> tuple[str, ...]:
    chosen = shlex.split(os.environ.get("CXX", ""))
    for name in chosen[:1] or ("g++", "c++", "clang++"):
        if path := shutil.which(name):
            return (os.path.abspath(path), *chosen[1:])
    missing = (
        f"{chosen[0]}, which CXX names, was not found"
        if chosen
        else "none of g++, c++ and clang++ is on PATH"
    )
    raise CompileError(f"Worklets need a C++20 compiler, such as GCC 12 or Clang 16, but {missing}.")


@functools.cache
def _identify(command: tuple[str, ...]) -> str:
    return _run((*command, "--version"), None).stdout


def _run(command: tuple[str, ...], folder: str | None) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
