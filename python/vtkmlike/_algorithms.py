"""Reductions, scans, sorts and selections of any array, where it lives.

An array of several axes counts as flat, in C order. No function changes its input.
"""

from __future__ import annotations

import math
from typing import Any, Literal

from . import _device, _native
from ._array import hand_out
from ._device import Device
from ._view import View, bring, view


def _flatten(memory: View, place: _native.Place) -> _native.Handle:
    return bring(memory.borrow(len(memory.shape)), memory.place, place)


def _shown(memory: View, place: _native.Place) -> _native.Handle:
    """The indices of the entries that are not masked."""
    return _native.find_nonzero(place, _flatten(view(~memory.mask), place))


def _take_in(values: Any, device: Device | None) -> tuple[View, _native.Place, _native.Handle]:
    """The handle leaves out the masked entries."""
    memory = view(values)
    place = _device.choose(device, memory.place.is_cuda)
    handle = _flatten(memory, place)
    return (
        memory,
        place,
        handle if memory.mask is None else _native.take(place, handle, _shown(memory, place)),
    )


def _pick(place: _native.Place, handle: _native.Handle, index: int) -> Any:
    one = _native.take(place, handle, view([index]).borrow(1))
    return hand_out(bring(one, place, _device.HOST), False).item()


def _find_extreme(place: _native.Place, handle: _native.Handle, wants_largest: bool) -> int:
    if handle.count == 0:
        raise ValueError("An array without values has no smallest or largest one.")
    return _native.find_extreme(place, handle, wants_largest)


def reduce(values: Any, op: Literal["sum", "min", "max"] = "sum", *, device: Device | None = None) -> Any:
    """The sum, the smallest or the largest of the values, as a number with the same bits on every device.

    Reals are added pairwise in their own type, and integers in 64 bits. ``"min"`` and ``"max"`` ignore NaN,
    unless all values are. Masked entries are left out.
    """
    if op not in ("sum", "min", "max"):
        raise ValueError(f"op must be 'sum', 'min' or 'max', but is {op!r}.")
    memory, place, handle = _take_in(values, device)
    if op == "sum":
        return _native.sum(place, handle)
    if memory.type[0] == "f" and handle.count > 0:
        low, high = handle.ranges(place)[0]
        return math.nan if low > high else (low if op == "min" else high)
    return _pick(place, handle, _find_extreme(place, handle, op == "max"))


def _locate_extreme(values: Any, wants_largest: bool, device: Device | None) -> int:
    memory, place, handle = _take_in(values, device)
    index = _find_extreme(place, handle, wants_largest)
    if memory.type[0] == "f" and math.isnan(_pick(place, handle, index)):
        raise ValueError("An array of only NaN has no smallest or largest value.")
    return index if memory.mask is None else int(_pick(place, _shown(memory, place), index))


def argmin(values: Any, *, device: Device | None = None) -> int:
    """The lowest flat index of the smallest value that is neither NaN nor masked."""
    return _locate_extreme(values, False, device)


def argmax(values: Any, *, device: Device | None = None) -> int:
    """The lowest flat index of the largest value that is neither NaN nor masked."""
    return _locate_extreme(values, True, device)


def scan(values: Any, *, exclusive: bool = False, device: Device | None = None) -> Any:
    """The running sums, as a flat array. Exclusive ones start at 0, and leave out each index's own value.

    Integers give 64 bits. Sums of reals may round differently on the GPU. Masked entries are refused.
    """
    memory = view(values).require_unmasked("A scan")
    place = _device.choose(device, memory.place.is_cuda)
    return hand_out(_native.scan(place, _flatten(memory, place), bool(exclusive)), place.is_cuda)


def _require_row(memory: View) -> None:
    if len(memory.shape) != 1:
        raise ValueError(f"Only an array of one axis can be sorted, but this has the shape {memory.shape}.")


def sort(values: Any, *, descending: bool = False, device: Device | None = None) -> Any:
    """The values in order, with NaN last and without the masked entries."""
    memory, place, handle = _take_in(values, device)
    _require_row(memory)
    return hand_out(_native.sort(place, handle, bool(descending)), place.is_cuda, type=memory.type)


def argsort(values: Any, *, descending: bool = False, device: Device | None = None) -> Any:
    """The indices of the values that `sort` gives. Those of equal values ascend."""
    memory, place, handle = _take_in(values, device)
    _require_row(memory)
    order = _native.find_order(place, handle, bool(descending))
    if memory.mask is not None:
        order = _native.take(place, _shown(memory, place), order)
    return hand_out(order, place.is_cuda)


def unique(values: Any, *, device: Device | None = None) -> Any:
    """The different values that are not masked, ascending. All NaNs count as one."""
    memory, place, handle = _take_in(values, device)
    return hand_out(_native.unique(place, handle), place.is_cuda, type=memory.type)


def select(values: Any, condition: Any, *, device: Device | None = None) -> Any:
    """``values[condition]``: in order, the values or rows whose condition is not zero.

    The condition has the shape of the values' first axes. An entry that is masked in either is left out.
    """
    memory, flags = view(values), view(condition)
    axes = len(flags.shape)
    if memory.shape[:axes] != flags.shape or len(memory.shape) > axes + 1:
        raise ValueError(f"A condition of the shape {flags.shape} does not fit values of {memory.shape}.")
    place = _device.choose(device, memory.place.is_cuda or flags.place.is_cuda)
    if memory.mask is not None or flags.mask is not None:
        chosen = hand_out(_flatten(flags, _device.HOST), False, flags.shape) != 0
        for mask in (memory.mask, flags.mask):
            chosen &= True if mask is None else ~mask.reshape(*flags.shape, -1).any(axis=-1)
        flags = view(chosen)
    indices = _native.find_nonzero(place, _flatten(flags, place))
    kept = _native.take(place, bring(memory.borrow(axes), memory.place, place), indices)
    shape = (kept.count, 1) if memory.shape[axes:] == (1,) else (kept.count,)
    return hand_out(kept, place.is_cuda, shape, type=memory.type)
