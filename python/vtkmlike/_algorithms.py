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
    """The array's description, where the call runs, and the values there without the masked entries."""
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
    """Return the sum, the smallest or the largest of an array's values, as a number.

    `op` is ``"sum"``, ``"min"`` or ``"max"``. Floats are added pairwise in their own type, and integers in 64
    bits, so every device gives the same bits. ``"min"`` and ``"max"`` ignore NaN, unless all values are NaN.
    Masked entries are left out.

    `device` says where it runs; by default that is the innermost `vtkmlike.device` block's, or else where the
    array is.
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
    """Return the flat index, in C order, of the smallest value that is neither NaN nor masked.

    Of equal values it is the first. Raises ValueError if there is none. `device` is as for `reduce`.
    """
    return _locate_extreme(values, False, device)


def argmax(values: Any, *, device: Device | None = None) -> int:
    """Return the flat index, in C order, of the largest value that is neither NaN nor masked.

    Of equal values it is the first. Raises ValueError if there is none. `device` is as for `reduce`.
    """
    return _locate_extreme(values, True, device)


def scan(values: Any, *, exclusive: bool = False, device: Device | None = None) -> Any:
    """Return the running sums of an array's values in C order, as a flat array.

    With `exclusive`, the sums start at 0 and each leaves out its own index's value. Integers give sums of 64
    bits. Sums of floats may round differently on the GPU. Masked entries are refused. `device` is as for
    `reduce`.
    """
    memory = view(values).require_unmasked("A scan")
    place = _device.choose(device, memory.place.is_cuda)
    return hand_out(_native.scan(place, _flatten(memory, place), bool(exclusive)), place.is_cuda)


def _require_row(memory: View) -> None:
    if len(memory.shape) != 1:
        raise ValueError(f"Only an array of one axis can be sorted, but this has the shape {memory.shape}.")


def sort(values: Any, *, descending: bool = False, device: Device | None = None) -> Any:
    """Return a sorted copy of an array of one axis, ascending unless `descending` is set.

    NaN comes last either way, and masked entries are left out. `device` is as for `reduce`.
    """
    memory, place, handle = _take_in(values, device)
    _require_row(memory)
    return hand_out(_native.sort(place, handle, bool(descending)), place.is_cuda, type=memory.type)


def argsort(values: Any, *, descending: bool = False, device: Device | None = None) -> Any:
    """Return the indices that put an array of one axis in the order of `sort`.

    The sort is stable: the indices of equal values ascend. `device` is as for `reduce`.
    """
    memory, place, handle = _take_in(values, device)
    _require_row(memory)
    order = _native.find_order(place, handle, bool(descending))
    if memory.mask is not None:
        order = _native.take(place, _shown(memory, place), order)
    return hand_out(order, place.is_cuda)


def unique(values: Any, *, device: Device | None = None) -> Any:
    """Return the distinct values of an array, in ascending order.

    All NaNs count as one value, and masked entries are left out. `device` is as for `reduce`.
    """
    memory, place, handle = _take_in(values, device)
    return hand_out(_native.unique(place, handle), place.is_cuda, type=memory.type)


def select(values: Any, condition: Any, *, device: Device | None = None) -> Any:
    """Return ``values[condition]``: the values or rows whose condition is not zero, in their order.

    `condition` has the shape of `values`, or that shape without its last axis to select rows. An entry that
    is masked in either array is left out. `device` is as for `reduce`.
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
