"""Checks a call's arguments, and chooses the order of its items and the variant that runs them."""

import math
import numbers
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .. import _native
from .._view import Shape, View, view
from . import arrays
from .halo import Faces, Halo, read_halo
from .source import Form, Kind, Variant
from .text import DTYPES, REDUCTIONS, TYPES, Parameter, Text


class Slot(NamedTuple):
    """One parameter of a planned call. src/Worklets.cpp and python/Job.h explain the members."""

    scalar: int
    is_number: bool = False
    is_written: bool = False
    span: tuple[int, int] = (0, 0)
    twin: int = 0
    extents: Sequence[int] = ()
    strides: Sequence[int] = ()
    faces: tuple[tuple[int, Any], ...] = ()
    is_on_gpu: bool = False


class Operand:
    """A parameter and its argument: a number, an array, or None for an output that is yet to be made."""

    def __init__(self, text: Text, parameter: Parameter, value: Any, is_written: bool) -> None:
        self.parameter = parameter
        self.what = f"{text.name}: {parameter.name}"
        self.is_written = is_written
        self.is_new = value is None and parameter.is_output
        #: Whether it has a value for each item.
        self.is_field = parameter.role in ("", "near")
        self.value = value
        self.memory: View | None = None
        #: Whether `memory` is a copy, of a type or an alignment that worklets can read.
        self.is_converted = False
        #: As a View names it. It is known once the worklet's letters are.
        self.type = ""
        if _is_number(value) or (value is None and not self.is_new):
            if value is None or is_written or parameter.role:
                raise TypeError(f"{self.what} must be an array, not {value!r}.")
        elif not self.is_new:
            self.take(value)

    def take(self, array: Any) -> None:
        import numpy as np

        self.value = array
        self.memory = memory = view(array).require_unmasked(self.what)
        if memory.place.is_cuda and hasattr(array, "__dlpack_device__"):
            gpu, own = array.__dlpack_device__()[1], _native.get_gpu()
            if gpu != own:
                raise ValueError(f"{self.what} is on GPU {gpu}, but this process uses GPU {own}.")
        owner = memory.owner
        self.is_converted = isinstance(owner, np.ndarray) and owner is not array and owner.flags.owndata
        if self.is_written and self.is_converted:
            raise TypeError(
                f"{self.what} is written, so it must be an aligned array in the machine's byte order, "
                "and not of float16."
            )
        if self.is_written and (memory.read_only or arrays.overlaps_itself(memory)):
            raise ValueError(f"{self.what} is written, but the array is read-only or its values overlap.")

    def get_steps(self, shape: Shape) -> list[int]:
        """How many values apart neighbours are along each axis, when it is broadcast to `shape`."""
        assert self.memory is not None
        size = self.memory.itemsize
        own = zip(self.memory.shape, self.memory.strides, strict=True)
        return [0] * (len(shape) - len(self.memory.shape)) + [
            stride // size * (extent > 1) for extent, stride in own
        ]

    def require_number(self, number: Any) -> None:
        """Refuses a number that its type would change by more than a rounding."""
        import numpy as np

        if self.type[0] != "f":
            if not isinstance(number, numbers.Integral | np.bool_):
                raise TypeError(f"{self.what} is {DTYPES[self.type]}, so it cannot be {number!r}.")
            least, most = (0, 1) if self.type == "b1" else (np.iinfo(self.type).min, np.iinfo(self.type).max)
            if not least <= int(number) <= most:
                raise OverflowError(f"{self.what} is {DTYPES[self.type]}, which cannot hold {number}.")


def _is_number(value: Any) -> bool:
    import numpy as np

    return isinstance(value, int | float | np.integer | np.floating | np.bool_)


class Planner:
    """Checks one call's arguments, and finds the shape of its items and the order in which they run.

    The outputs that were not given must be made before `plan` is called.
    """

    def __init__(
        self,
        text: Text,
        arguments: Sequence[Any],
        size: int | None,
        states: int = 0,
        writes_states: bool = False,
    ) -> None:
        self.text = text
        self.states = states
        values = [*arguments, *[None] * (len(text.parameters) - len(arguments))]
        self.operands = [
            Operand(text, parameter, value, parameter.is_output or (writes_states and at < states))
            for at, (parameter, value) in enumerate(zip(text.parameters, values, strict=True))
        ]
        self._settle_types()
        self.shape = self._find_shape(size)
        #: The axes from the fastest to the slowest.
        self.order = self._choose_order()

    def list_arrays(self) -> list[tuple[Operand, View]]:
        return [(each, each.memory) for each in self.operands if each.memory is not None]

    def _settle_types(self) -> None:
        """A letter stands for the type of its arrays, or else for that of its numbers."""
        import numpy as np

        letters: dict[str, str] = {}
        for operand, memory in self.list_arrays():
            declared = operand.parameter.type
            wanted = TYPES.get(declared) or letters.setdefault(declared, memory.type)
            if memory.type != wanted:
                cause = "it is declared" if declared in TYPES else f"an earlier array makes {declared}"
                raise TypeError(
                    f"{operand.what} is an array of {DTYPES[memory.type]}, but {cause} {DTYPES[wanted]}."
                )
        for operand in self.operands:
            declared = operand.parameter.type
            if declared not in TYPES and declared not in letters:
                given = [
                    each.value
                    for each in self.operands
                    if each.parameter.type == declared and not each.is_new
                ]
                # Python's integers count as int64 whatever their size, so that a value never chooses a type.
                kinds = [0 if type(number) is int else number for number in given]
                if not given or (found := np.result_type(*kinds).str[1:]) not in DTYPES:
                    raise TypeError(f"{operand.what} has the type {declared}, which no argument settles.")
                letters[declared] = found
            operand.type = TYPES.get(declared) or letters[declared]
            if operand.memory is None and not operand.is_new:
                if operand.type == "b1" and not isinstance(operand.value, bool | np.bool_):
                    raise TypeError(f"{operand.what} must be True or False, not {operand.value!r}.")
                operand.require_number(operand.value)

    def _find_shape(self, size: int | None) -> Shape:
        name = self.text.name
        fields = [(each, memory.shape) for each, memory in self.list_arrays() if each.is_field]
        shapes = [own for _, own in fields] + ([] if size is None else [(size,)])
        if not shapes and any(each.parameter.role == "raw" for each in self.operands):
            raise TypeError(f"{name} has only raw arrays, so it needs size=, the number of items.")
        shape = tuple(
            max({own[-back] for own in shapes if len(own) >= back} - {1}, default=1)
            for back in range(max(map(len, shapes), default=0), 0, -1)
        )
        if size is not None and shape != (size,):
            raise ValueError(f"{name}: size is {size}, but the arrays have the shape {shape}.")
        for operand, own in fields:
            is_exact = operand.is_written or operand.parameter.role == "near"
            fits = all(extent in (1, wanted) for extent, wanted in zip(own[::-1], shape[::-1], strict=False))
            if not fits or (is_exact and own != shape):
                raise ValueError(f"{operand.what} has the shape {own}, but the items have {shape}.")
        if self.text.is_grid and not 1 <= len(shape) <= 3:
            raise ValueError(f"{name}: a near array has from one to three axes, but the shape is {shape}.")
        for operand in self.operands:
            if operand.parameter.role == "raw" and operand.is_new:
                raise TypeError(f"{operand.what} is raw, so it must be given.")
            if (
                operand.parameter.role in REDUCTIONS
                and operand.memory
                and math.prod(operand.memory.shape) != 1
            ):
                raise ValueError(f"{operand.what} takes one value, but has the shape {operand.memory.shape}.")
        return shape

    def _choose_order(self) -> list[int]:
        """The axes in the order of the first array that is not broadcast, or in C order if a map uses `i`."""
        shape = self.shape
        order = list(range(len(shape)))[::-1]
        if self.text.is_grid or "i" not in self.text.implied:
            for steps in (each.get_steps(shape) for each, _ in self.list_arrays() if each.is_field):
                if all(step or extent == 1 for step, extent in zip(steps, shape, strict=True)):
                    return sorted(order, key=lambda axis: (shape[axis] == 1, abs(steps[axis])))
        return order

    def require_apart(self) -> None:
        """An output may share memory only with an input that is the same array, item for item. A reduction
        may also replace a single value that the items read."""
        given = self.list_arrays()
        for output, written in given:
            for other, used in given:
                if output.is_written and other is not output and arrays.share_memory(written, used):
                    twin = self._describe_twin(output)
                    is_twin = twin is not None and twin == self._describe_twin(other)
                    if not is_twin or other.is_written or written.address != used.address:
                        raise ValueError(
                            f"{output.what} is written, but shares memory with {other.parameter.name}."
                        )

    def _describe_twin(self, operand: Operand) -> object:
        """Describes which value each item uses, or is None if an item may use any.

        An input and an output at one address are *twins* if they have the same description. They may be the
        same array, since no item reads what another writes.
        """
        role = operand.parameter.role
        if self.states or role in ("near", "raw"):
            return None
        if role or (self._is_single(operand) and math.prod(self.shape) > 1):
            return operand.type, [0] * len(self.shape)
        return operand.type, operand.get_steps(self.shape)

    def _is_single(self, operand: Operand) -> bool:
        """Whether it is an array of one value that all items read.

        If there is only one item it counts as an ordinary array, which saves compiling another variant.
        """
        if operand.memory is None or operand.is_written or operand.parameter.role:
            return False
        own = operand.memory.shape
        return own == () or (math.prod(own) == 1 and math.prod(self.shape) > 1)

    def plan(self, halo: Halo) -> tuple[Variant, Shape, list[Slot]]:
        """The variant, the extents of the launch, and what it needs to know of each argument."""
        fields = [each for each, _ in self.list_arrays() if each.is_field and not self._is_single(each)]
        steps = [each.get_steps(self.shape) for each in fields]
        if self.text.is_grid:
            extents = [self.shape[axis] for axis in self.order]
            steps = [[each[axis] for axis in self.order] for each in steps]
        else:
            extents, steps = _join_axes(self.shape, steps, self.order)
        rank = len(extents) if self.text.is_grid or 2 <= len(extents) <= 3 else 0

        halos = self._read_halos(halo)
        forms, slots = [], []
        twins: list[object] = [None]
        for at, operand in enumerate(self.operands):
            role, memory = operand.parameter.role, operand.memory
            own_extents, own_steps = extents, steps[fields.index(operand)] if operand in fields else []
            kind: Kind
            if memory is None:
                kind = "result" if operand.is_new else "number"
            elif role == "raw":
                kind, order = "raw", range(len(memory.shape))[::-1]
                own_extents, (own_steps,) = _join_axes(memory.shape, [operand.get_steps(memory.shape)], order)
            elif operand not in fields:
                kind = "share" if role else "single"
            else:
                kind = "grid" if self.states else _choose_layout(rank, extents, own_steps)
            faces = halos.get(at, Faces())
            axes = len(own_extents) if kind in ("raw", "strided") else 0
            forms.append(
                Form(kind, DTYPES[operand.type], axes, operand.is_new and kind != "share", faces.type)
            )

            slot = Slot(arrays.get_scalar(operand.type), is_number=kind == "number")
            if memory is not None:
                twins.append(self._describe_twin(operand))
                slot = slot._replace(
                    is_written=operand.is_written,
                    span=arrays.get_span(memory),
                    twin=twins.index(twins[-1]),
                    extents=_pad(own_extents, 1),
                    strides=_pad(own_steps, 0),
                    faces=faces.faces,
                    is_on_gpu=memory.place.is_cuda,
                )
            slots.append(slot)

        axes_of = tuple(map(self.order.index, range(rank))) if self.text.is_grid else ()
        launch = _pad(extents if rank else [math.prod(extents)], 1)
        return Variant(tuple(forms), rank, axes_of, self.states), launch, slots

    def _read_halos(self, halo: Halo) -> dict[int, Faces]:
        """The halo of each parameter that takes one, by its position. Older time levels use the newest's."""
        newest = len(self.text.outputs)
        takers = {
            each.parameter.name: at
            for at, each in enumerate(self.operands)
            if (at < newest if at < self.states else each.parameter.role == "near")
        }
        named = halo if isinstance(halo, Mapping) else dict.fromkeys(takers, halo)
        if not takers and halo != "clamp":
            raise ValueError(f"{self.text.name} has no near parameter, so it takes no halo.")
        if unknown := named.keys() - takers.keys():
            raise ValueError(
                f"{self.text.name}: only {', '.join(takers)} can have a halo, not {unknown.pop()!r}."
            )
        halos = {}
        for name, at in takers.items():
            operand = self.operands[at]
            halos[at] = read_halo(named.get(name, "clamp"), DTYPES[operand.type], self.order, operand.what)
            for _, constant in halos[at].faces:
                operand.require_number(constant)
        return halos


def _pad(values: Sequence[int], filler: int) -> Shape:
    return (*values, *[filler] * (3 - len(values)))


def _join_axes(
    shape: Shape, steps: list[list[int]], order: Sequence[int]
) -> tuple[list[int], list[list[int]]]:
    """The fewest axes, fastest first, along which several arrays are walked in the same order."""
    if math.prod(shape) <= 1:
        return [math.prod(shape)], [[1] for _ in steps]
    extents: list[int] = []
    joined: list[list[int]] = [[] for _ in steps]
    for axis in (axis for axis in order if shape[axis] > 1):
        if extents and all(
            own[-1] * extents[-1] == each[axis] for own, each in zip(joined, steps, strict=True)
        ):
            extents[-1] *= shape[axis]
        else:
            extents.append(shape[axis])
            for own, each in zip(joined, steps, strict=True):
                own.append(each[axis])
    return extents, joined


def _choose_layout(rank: int, extents: list[int], steps: list[int]) -> Kind:
    if rank:
        return "packed" if steps[0] == 1 or extents[0] <= 1 else "pitched"
    return "dense" if steps == [math.prod(extents[:axis]) for axis in range(len(extents))] else "strided"
