"""What the generated methods share: their options' values, and the warnings of a call."""

from __future__ import annotations

import numbers
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]

_PACKAGE = os.path.dirname(__file__) + os.sep


class DataWarning(UserWarning):
    """The warning that something was left out, renamed or chosen for you, or that a result is empty."""


class Option(NamedTuple):
    """What the table of operations says of an option, and the value that it was given."""

    name: str
    keyword: str
    kind: str
    is_repeated: bool
    value: Any


def warn(messages: list[str]) -> None:
    """Issues the messages at the user's line, and empties the list."""
    while messages:
        level, frame = 1, sys._getframe()
        while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
            level, frame = level + 1, frame.f_back
        warnings.warn(messages.pop(0), DataWarning, stacklevel=level)


def encode_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("A path cannot have a null byte.")
    return encoded


def _flatten(option: Option, value: Any, items: list[Any], depth: int = 0) -> None:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float | str):
        items.append(value)
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):
        items.append(int(value) if isinstance(value, numbers.Integral) else float(value))
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | bytes) and depth < 2:
        start = len(items)
        for item in value:
            _flatten(option, item, items, depth + 1)
        if option.kind == "point" and depth == 1 and len(items) != start + 3:
            raise ValueError(f"{option.keyword} needs three numbers for each point, but got {value!r}.")
    else:
        raise TypeError(f"{option.keyword} cannot be {value!r}.")


def encode(option: Option) -> Any:
    """The value of an option other than a data set, as the compiled module takes it."""
    value = option.value
    if option.kind == "flag":
        if value not in (True, False):
            raise TypeError(f"{option.keyword} must be True or False, not {value!r}.")
        return bool(value)
    if option.name == "opacity" and isinstance(value, Mapping):
        return [",".join(f"{float(at)!r}:{float(opacity)!r}" for at, opacity in sorted(value.items()))]
    items: list[Any] = []
    _flatten(option, value, items)
    texts = sum(isinstance(item, str) for item in items)
    if texts and (texts < len(items) or (texts > 1 and not option.is_repeated)):
        raise TypeError(f"{option.keyword} cannot be {value!r}.")
    return items


def encode_all(options: Iterable[Option]) -> dict[str, Any]:
    return {option.name: encode(option) for option in options}
