"""The class that users see."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .. import _device, _native
from .._device import Device, _chosen_device, _chosen_stream
from . import arrays
from .halo import Halo
from .plan import Operand, Planner
from .source import Variant
from .text import REDUCTIONS, Text

if TYPE_CHECKING:
    from .module import Module

# A shortcut is the plan of an earlier call, which src/Worklets.cpp repeats for arguments of the same types
# and shapes. Without a limit, a program whose shapes keep changing would gather them without end.
_MOST_SHORTCUTS = 256


class Worklet:
    """C++ text that runs for each item of some arrays, on the host's threads or the GPU.

    ::

        saxpy = vl.Worklet("T a, T x, T y", "T z", "z = a * x + y")
        z = saxpy(2.0, x, y)

    ``in_params`` and ``out_params`` list parameters as ``type name``. A type is a dtype such as ``float32``,
    or a capital letter that the arguments settle. One word may come before it:

    - ``near``: an input that is read at offsets from the item, as ``u(-1, 0)``;
    - ``raw``: a whole array that is read or written at any flat index, as ``table[k]``;
    - ``sum``, ``prod``, ``min`` or ``max``: an output that combines what all items give it.

    The body also has ``i``, the item's flat index, and ``size``; with a ``near`` input, ``index[axis]`` and
    ``shape[axis]``. ``preamble`` may define functions and constants, and ``name`` appears in errors and
    profiles. The text is compiled at the first call with each combination of types and layouts, and is
    cached on disk. A mistake in it raises `CompileError`.

    A call is ``worklet(*inputs, *outputs, halo="clamp", size=None, device=None)``. It returns the output, or
    a tuple of several, and makes those that are left out. ``halo`` is what ``near`` inputs see past their
    faces: ``"clamp"``, ``"mirror"``, ``"periodic"`` or a number. ``size`` is the number of items, if no array
    gives it.
    """

    __module__ = "vtkmlike"

    def __init__(
        self, in_params: str, out_params: str, body: str, name: str = "worklet", *, preamble: str = ""
    ) -> None:
        self._text = Text(name, in_params, out_params, body, preamble)
        self._definition = (in_params, out_params, body, name, preamble)
        self._modules: dict[Variant, Module] = {}
        self._shortcuts: dict[object, _native.Shortcut] = {}

    @property
    def name(self) -> str:
        """The name that errors and profiles give it."""
        return self._text.name

    def __repr__(self) -> str:
        return f"<vtkmlike.Worklet {self.name}({self._definition[0]}) -> ({self._definition[1]})>"

    def __reduce__(self) -> Any:
        return _rebuild, self._definition

    def __call__(
        self, *arguments: Any, halo: Halo = "clamp", size: int | None = None, device: Device | None = None
    ) -> Any:
        """Run the body for each item, and return the output, or a tuple of several.

        Parameters
        ----------
        arguments
            The inputs, which are numbers or arrays that broadcast together, and then any of the outputs.
            An output that is left out or None is made, and starts as zero.
        halo
            What ``near`` inputs see past their faces: ``"clamp"``, ``"mirror"``, ``"periodic"`` or a
            number. A list gives one for each axis, or a pair for its two faces. A dictionary gives
            one for each parameter.
        size
            The number of items, if no array gives it.
        device
            Where it runs (default: as the innermost `device` block says, or else where the arrays are).
        """
        # The options go into the shortcut's key. A list or a dictionary cannot be hashed, but its text can.
        is_plain = type(halo) is str and size is None
        options = (
            halo if is_plain else repr((halo, size)),
            device or _chosen_device.get(),
            _chosen_stream.get() is None,
        )
        result = _native.take_shortcut(self._shortcuts, arrays.LAYOUTS, arguments, options)
        return self._call(arguments, halo, size, device, options) if result is None else result

    def iterate(
        self,
        *arguments: Any,
        steps: int,
        halo: Halo = "clamp",
        radius: int = 1,
        levels: int = 1,
        inplace: bool = False,
        steps_per_pass: int | None = None,
        device: Device | None = None,
    ) -> Any:
        """Take many steps of a stencil, several in each pass over memory, and return its grids.

        Parameters
        ----------
        arguments
            The inputs. The first of them, one for each output, are the grids that each step replaces.
        steps
            The number of steps.
        halo
            What the grids have past their faces, as for a call.
        radius
            The longest offset that the body reads.
        levels
            The number of time levels. The grids of each older level follow in `arguments`.
        inplace
            Whether to change the given grids, and not copies of them.
        steps_per_pass
            The most steps in one pass (default: chosen by timing).
        device
            Where it runs, as for a call.
        """
        text = self._text
        steps, radius, levels = (
            self._count("steps", steps, 0),
            self._count("radius", radius, 1),
            self._count("levels", levels, 1),
        )
        per_pass = 0 if steps_per_pass is None else self._count("steps_per_pass", steps_per_pass, 1)
        states = levels * len(text.outputs)
        if len(arguments) != len(text.inputs):
            raise TypeError(f"{self.name}.iterate takes {len(text.inputs)} inputs, but got {len(arguments)}.")
        roles = [each.role for each in text.inputs[:states]]
        if (
            any(each.role for each in text.outputs)
            or len(roles) < states
            or "raw" in roles
            or not text.is_grid
        ):
            raise TypeError(
                f"{self.name} cannot be iterated. That needs a near input, outputs that are neither raw nor "
                f"reductions, and {states} inputs at the start that are not raw."
            )
        planner = Planner(text, arguments, None, states, inplace)
        grids = planner.operands[:states]
        for at, grid in enumerate(grids):
            output = planner.operands[len(text.inputs) + at % len(text.outputs)]
            if grid.memory is None or grid.memory.shape != planner.shape or grid.type != output.type:
                raise ValueError(
                    f"{grid.what} must be an array of the shape {planner.shape}, "
                    f"with the type of {output.parameter.name}."
                )
        planner.require_apart()
        place = _choose_place(planner, device)

        for operand, memory in planner.list_arrays():
            is_grid = operand in grids or (operand.is_field and math.prod(memory.shape) > 1)
            if (operand in grids and not inplace) or (is_grid and not _has_rows(operand, planner)):
                home = _device.home(memory.place.is_cuda)
                copy = arrays.get_maker(operand.value, home, planner.shape, operand.type, planner.order)()
                operand.take(_COPY(operand.value, copy, device=_name_home(home)))
            operand.is_written = operand in grids
        self._run(planner, halo, place, (steps, radius, per_pass), waits=True)

        results = list(arguments[:states]) if inplace else [grid.value for grid in grids]
        for result, grid in zip(results, grids, strict=True):
            if grid.memory and result is not grid.value:
                _COPY(grid.value, result, device=_name_home(grid.memory.place))
        return results[0] if states == 1 else tuple(results)

    def _count(self, keyword: str, value: int, least: int) -> int:
        if not least <= operator.index(value) < 2 ** (62 if keyword in ("size", "steps") else 30):
            raise ValueError(f"{self.name}: {keyword} cannot be {value}.")
        return operator.index(value)

    def _call(
        self, arguments: tuple[Any, ...], halo: Halo, size: int | None, device: Device | None, options: object
    ) -> Any:
        """Plans a call and runs it. If it can be repeated without a plan, it leaves a shortcut."""
        text = self._text
        if not len(text.inputs) <= len(arguments) <= len(text.parameters):
            raise TypeError(
                f"{self.name} takes {len(text.inputs)} inputs and up to {len(text.outputs)} outputs, but got "
                f"{len(arguments)} arguments."
            )
        planner = Planner(text, arguments, None if size is None else self._count("size", size, 0))
        planner.require_apart()
        place = _choose_place(planner, device)
        given = planner.list_arrays()
        at_home = [operand.value for operand, memory in given if memory.place.is_cuda == place.is_cuda]
        sample = next(filter(arrays.find_library, at_home), None)
        library = arrays.find_library(sample)

        # Arrays that are all of one library follow its stream, as its own kernels do. For any others, the
        # call waits, so that they can be used or freed at once.
        is_repeatable = (
            library is not None
            and len(at_home) == len(given)
            and all(arrays.LAYOUTS.get(type(each)) is library.get_layout for each in at_home)
            and not any(operand.is_converted for operand, _ in given)
            and not (place.is_cuda and _chosen_stream.get() is not None)
        )
        get_stream = library.get_stream if library and is_repeatable and place.is_cuda else None
        if get_stream:
            place = _native.Place("cuda", get_stream())
        waits = place.is_cuda and (text.can_fail or not is_repeatable)

        outputs = planner.operands[len(text.inputs) :]
        makers = tuple(_get_maker(each, planner, sample, place) for each in outputs)
        for output, make in zip(outputs, makers, strict=True):
            if make:
                output.take(make())
        plan = self._run(planner, halo, place, (0, 0, 0), waits)

        finish = _get_finish(outputs)
        if library and is_repeatable:
            if len(self._shortcuts) >= _MOST_SHORTCUTS:
                self._shortcuts.clear()
            shortcut = _native.Shortcut(plan, place, waits, (library.get_address, get_stream, makers, finish))
            self._shortcuts[_native.get_shortcut_key(arrays.LAYOUTS, arguments, options)] = shortcut
        return finish([each.value for each in outputs]) if finish else outputs[0].value

    def _run(
        self, planner: Planner, halo: Halo, place: _native.Place, iteration: tuple[int, int, int], waits: bool
    ) -> _native.Plan:
        # Only here, since what it imports would slow the import of the package.
        from .module import Module

        variant, extents, slots = planner.plan(halo)
        module = self._modules.get(variant) or self._modules.setdefault(variant, Module(self._text, variant))
        if place.is_cuda:
            module.load_kernels()
        plan = _native.Plan(module.entry, extents, slots, iteration)

        values, visits = [], []
        for operand, form in zip(planner.operands, variant.forms, strict=True):
            memory = operand.memory
            if memory is None:
                values.append(0 if operand.is_new else operand.value)
            elif memory.place.is_cuda == place.is_cuda or form.kind == "grid" or 0 in memory.shape:
                values.append(memory.address)
            else:
                low, high = arrays.get_span(memory)
                if operand.is_written and high - low > math.prod(memory.shape) * memory.itemsize:
                    raise ValueError(
                        f"{operand.what} has gaps, so it can be written only on the device where it is."
                    )
                visits.append(arrays.Visit(memory, place, operand.is_written))
                values.append(visits[-1].address)
        plan.run(place, values, waits)
        for visit in visits:
            visit.end()
        return plan


def _rebuild(in_params: str, out_params: str, body: str, name: str, preamble: str) -> Worklet:
    return Worklet(in_params, out_params, body, name, preamble=preamble)


def _choose_place(planner: Planner, device: Device | None) -> _native.Place:
    return _device.choose(device, any(memory.place.is_cuda for _, memory in planner.list_arrays()))


def _name_home(place: _native.Place) -> Device:
    return "cuda" if place.is_cuda else "cpu"


def _has_rows(operand: Operand, planner: Planner) -> bool:
    """Whether an iterated stencil can use the array as it is: forwards, and with its rows side by side."""
    steps = operand.get_steps(planner.shape)
    long = [steps[axis] for axis in planner.order if planner.shape[axis] > 1]
    return not long or (long[0] == 1 and long == sorted(long))


def _get_maker(
    output: Operand, planner: Planner, sample: Any, place: _native.Place
) -> Callable[[], Any] | None:
    if not output.is_new:
        return None
    shape, order = ((), []) if output.parameter.role in REDUCTIONS else (planner.shape, planner.order)
    return arrays.get_maker(sample, place, shape, output.type, order)


def _get_finish(outputs: Sequence[Operand]) -> Callable[[list[Any]], Any] | None:
    """What turns the outputs into a call's result, unless that is the first of them as it is.

    As with a ufunc, a new NumPy array of no axes becomes a number.
    """
    import numpy as np

    to_number = [
        each.is_new and isinstance(each.value, np.ndarray) and not each.value.ndim for each in outputs
    ]

    def finish(values: list[Any]) -> Any:
        results = [
            value[()] if is_number else value for value, is_number in zip(values, to_number, strict=True)
        ]
        return results[0] if len(results) == 1 else tuple(results)

    return finish if any(to_number) else (None if len(outputs) == 1 else tuple)


_COPY = Worklet("T x", "T y", "y = x", "copy")
