"""The compiled code that a user's processes share.

An entry is its contents, and then a checksum of its name and those. It appears by a rename, so it is never
seen in part. Its time of modification is that of its last use, and the entries that have gone unused the
longest are removed when the folder grows too large.
"""

import contextlib
import fcntl
import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

_MOST_BYTES = 256 << 20

# An entry, its lock or its unfinished copy. The folder may hold other files of the user's, which must stay.
_OWN_NAME = re.compile(r"[0-9a-f]{64}\.(so|gpu)(\.lock|\.[0-9a-f]{16})?")


def get_folder() -> Path:
    if chosen := os.environ.get("VTKMLIKE_CACHE_DIR"):
        return Path(chosen)
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "vtkmlike"


@contextlib.contextmanager
def open_entry(key: object, suffix: str, build: Callable[[], bytes]) -> Iterator[tuple[str, bytes]]:
    """Gives a path and the contents of the entry for `key`, which JSON can hold.

    An entry that is missing or damaged is built. The path goes through the open folder, so it lasts as long
    as the context, and nobody can turn it elsewhere by renaming a folder above. Another process may remove
    the file at any time.
    """
    name = hashlib.sha256(json.dumps(key).encode()).hexdigest() + suffix
    with _open_folder() as folder:
        path = f"{folder}/{name}"
        contents = _read(path)
        if contents is None:
            with _take_turn(f"{path}.lock"):
                contents = _read(path)
                if contents is None:
                    contents = build()
                    _write(path, contents)
                    _prune(folder, name)
        with contextlib.suppress(OSError):
            os.utime(path)
        yield path, contents


def _is_private(status: os.stat_result) -> bool:
    return status.st_uid == os.geteuid() and status.st_mode & 0o022 == 0


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW, 0o600)


def _checksum(path: str, contents: bytes) -> bytes:
    return hashlib.sha256(os.path.basename(path).encode() + contents).digest()


@contextlib.contextmanager
def _open_folder() -> Iterator[str]:
    folder = get_folder()
    advice = "VTKMLIKE_CACHE_DIR can name another folder for compiled worklets"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        raise OSError(error.errno, f"{folder}: {error.strerror}. {advice}.") from None
    try:
        if not _is_private(os.fstat(descriptor)):
            raise PermissionError(f"Other users can write to {folder}, so no code is run from it. {advice}.")
        yield f"/proc/self/fd/{descriptor}"
    except OSError as error:
        if not str(error.filename).startswith("/proc/self/fd/"):
            raise
        raise OSError(error.errno, f"{folder}: {error.strerror}. {advice}.") from None
    finally:
        os.close(descriptor)


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb", opener=_open_privately) as file:
            entry = file.read() if _is_private(os.fstat(file.fileno())) else b""
    except OSError:
        return None
    contents, checksum = entry[:-32], entry[-32:]
    return contents if checksum == _checksum(path, contents) else None


def _write(path: str, contents: bytes) -> None:
    unfinished = f"{path}.{secrets.token_hex(8)}"
    try:
        with open(unfinished, "xb", opener=_open_privately) as file:
            file.write(contents + _checksum(path, contents))
        os.replace(unfinished, path)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def _prune(folder: str, spared: str) -> None:
    """Removes the files that were used least recently, other than `spared`, until the rest fit the limit.

    It takes no lock. Code that is loaded outlives its file, and an entry that is missing is built again.
    """
    files = []
    for name in filter(_OWN_NAME.fullmatch, os.listdir(folder)):
        with contextlib.suppress(OSError):
            status = os.lstat(f"{folder}/{name}")
            files.append((status.st_mtime_ns, status.st_size, name))
    excess = sum(size for _, size, _ in files) - _MOST_BYTES
    for _, size, name in sorted(files):
        if excess > 0 and name != spared:
            excess -= size
            with contextlib.suppress(OSError):
                os.unlink(f"{folder}/{name}")


@contextlib.contextmanager
def _take_turn(path: str) -> Iterator[None]:
    """Lets one process build an entry while others wait. Without locks each builds it, which is safe too."""
    with open(path, "ab", opener=_open_privately) as file:
        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            Path(path).unlink(missing_ok=True)
            # Closing is not enough if another thread has forked meanwhile.
            with contextlib.suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_UN)
