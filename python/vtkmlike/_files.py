"""Files, their blocks, and series in time."""

from __future__ import annotations

import bisect
import itertools
import math
import operator
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args

from . import _calls, _device, _native
from ._calls import Path
from ._dataset import DataSet
from ._device import HOST, Device
from ._filters import SeriesFilters

# In the order of the library's io::Compressor.
Compression = Literal["zlib", "lz4", "lzma"]

T = TypeVar("T")


def _call(function: Callable[..., T], *arguments: Any) -> T:
    warnings: list[str] = []
    result = function(HOST, warnings, *arguments)
    _calls.warn(warnings)
    return result


def _find_file(path: Path) -> bytes:
    """Raises FileNotFoundError and its like. The whole path lets later reads ignore the working folder."""
    os.stat(path)
    return os.path.join(os.getcwdb(), _calls.encode_path(path))


def _deliver(native: _native.DataSet, device: Device | None) -> DataSet:
    data = DataSet._adopt(native, False)
    return data.to("cuda") if _device.choose(device, False).is_cuda else data


def _join(reader: _native.BlockReader, blocks: str | Sequence[str] | None, device: Device | None) -> DataSet:
    if blocks is not None:
        reader = reader.select([blocks] if isinstance(blocks, str) else list(blocks))
    return _deliver(_call(reader.read_joined), device)


def _require_time(time: float) -> float:
    if math.isnan(time):
        raise ValueError("A time cannot be NaN.")
    return time


def _open(path: Path, time: float | None) -> _native.BlockReader:
    found = _find_file(path)
    if not _native.is_series(found):
        if time is not None:
            raise ValueError(f"{os.fsdecode(path)} is not a series, so it takes no time.")
        return _call(_native.open_blocks, found)
    series = _call(_native.open_series, found)
    if time is None and len(series.times) > 1:
        raise ValueError(
            f"{os.fsdecode(path)} has {len(series.times)} steps; give a time, or use read_series."
        )
    return _call(series.open_step, series.find_step(_require_time(time or 0)))


def read(
    path: Path,
    *,
    time: float | None = None,
    blocks: str | Sequence[str] | None = None,
    device: Device | None = None,
) -> DataSet:
    """Read a VTK, NRRD, MetaImage, NIfTI, BOV, STL, PLY or OBJ file as a data set.

    Curved cells and polyhedra are cut into linear cells. Raises OSError if the file cannot be read.

    Parameters
    ----------
    path
        The file.
    time
        For a series, it reads the step that is nearest to this time. It is needed if there are several.
    blocks
        The names of the blocks or groups to read (default: all). They are joined into one mesh.
    device
        With ``"cuda"``, the arrays are put on the GPU (default: as the innermost `device` block says).
    """
    return _join(_open(path, time), blocks, device)


class Blocks(Mapping[str, DataSet]):
    """A read-only dictionary of a file's blocks by name, such as ``"boundary/inlet"``.

    `read_blocks` makes one. A block is read each time that it is asked for.
    """

    def __init__(self, reader: _native.BlockReader, device: Device | None) -> None:
        """For the package's use."""
        self._reader, self._device = reader, device
        self._indices: dict[str, int] = {}
        for index, name in enumerate(reader.names):
            while name in self._indices:
                name = f"{name}_{index}"
            self._indices[name] = index

    def __getitem__(self, name: str) -> DataSet:
        return _deliver(_call(self._reader.read_block, self._indices[name]), self._device)

    def __contains__(self, name: object) -> bool:
        return name in self._indices

    def __iter__(self) -> Iterator[str]:
        return iter(self._indices)

    def __len__(self) -> int:
        return len(self._indices)

    def __repr__(self) -> str:
        return f"<vtkmlike.Blocks {list(self)}>"


def read_blocks(path: Path, *, time: float | None = None, device: Device | None = None) -> Blocks:
    """Open a ``.vtm``, ``.vtpd`` or ``.vtpc`` file, or a step of a series, to read its blocks apart.

    A name that is repeated gets the block's number after it. `time` and `device` are as for `read`.
    """
    return Blocks(_open(path, time), device)


class Series(SeriesFilters):
    """A sequence of data sets at ascending times, which `read_series` makes of a file.

    To make your own, give `steps` as a list of data sets or as a function that returns one for an index, and
    their `times`. ``series[index]`` gives a step.
    """

    def __init__(self, steps: Sequence[DataSet] | Callable[[int], DataSet], times: Sequence[float]) -> None:
        self.times = tuple(float(time) for time in times)
        """The time of each step."""
        if not all(map(math.isfinite, self.times)) or any(a >= b for a, b in itertools.pairwise(self.times)):
            raise ValueError("The times of a series must be finite, and ascend.")
        if not callable(steps) and len(steps) != len(self.times):
            raise ValueError(f"There are {len(steps)} steps, but {len(self.times)} times.")
        self._read = steps if callable(steps) else steps.__getitem__

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, index: int) -> DataSet:
        step = self._read(range(len(self))[operator.index(index)])
        if not isinstance(step, DataSet):
            raise TypeError(f"Step {index} of the series is a {type(step).__name__}, not a DataSet.")
        return step

    def __iter__(self) -> Iterator[DataSet]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        span = f" from {self.times[0]:g} to {self.times[-1]:g}" if self.times else ""
        return f"<vtkmlike.Series of {len(self)} steps{span}>"

    def at(self, time: float) -> DataSet:
        """Return the step that is nearest to a time, or the earlier of two that are as near."""
        if not self.times:
            raise ValueError("The series has no steps.")
        later = bisect.bisect_left(self.times, _require_time(time))
        if later == len(self) or (later > 0 and time - self.times[later - 1] <= self.times[later] - time):
            return self[later - 1]
        return self[later]

    def map(self, function: Callable[[DataSet], DataSet]) -> Series:
        """Return a series whose steps are ``function(step)``, each computed whenever it is asked for."""
        return Series(lambda index: function(self[index]), self.times)

    def save(self, path: Path, *, binary: bool = True, compression: Compression | None = None) -> None:
        """Write a ``.pvd`` or ``.series`` index, and a file for each step beside it.

        Any old series stays whole until all steps are written. The name is as for `SeriesWriter`, and the
        options are as for `DataSet.save`.
        """
        SeriesWriter(path, append=False, binary=binary, compression=compression)._write(self)

    def _apply(self, name: str, gives: str, options: Sequence[_calls.Option], device: Device | None) -> Any:
        if not self.times:
            raise ValueError("The series has no steps.")
        return self[0]._apply(name, gives, options, device, self.times, self.__getitem__)


def read_series(
    path: Path, *, blocks: str | Sequence[str] | None = None, device: Device | None = None
) -> Series:
    """Open a ``.pvd`` or ``.series`` file. A step is read each time that it is asked for.

    `blocks` and `device` are as for `read`.
    """
    reader = _call(_native.open_series, _find_file(path))
    return Series(lambda index: _join(_call(reader.open_step, index), blocks, device), reader.times)


def _write_options(
    binary: bool, compression: Compression | None, warnings: list[str]
) -> _native.WriteOptions:
    names = get_args(Compression)
    if compression is not None and compression not in names:
        raise ValueError(f"compression must be None or one of {names}, but is {compression!r}.")
    return _native.WriteOptions(
        bool(binary), None if compression is None else names.index(compression), warnings
    )


def write(data: DataSet, path: Path, binary: bool, compression: Compression | None) -> None:
    warnings: list[str] = []
    options = _write_options(binary, compression, warnings)
    place = _device.home(data._is_cuda)
    _native.write(place, data._in(place), _calls.encode_path(path), options)
    _calls.warn(warnings)


class SeriesWriter:
    """Writes a simulation's steps one at a time, with a ``.pvd`` or ``.series`` index that survives a crash.

    An extension before the index's chooses the steps' format, as in ``"flow.stl.series"``; a ``.series`` file
    needs one. By default it adds to any series that is there, as a restarted simulation needs. With
    ``append=False`` it replaces that series. `binary` and `compression` are as for `DataSet.save`.
    """

    def __init__(
        self, path: Path, *, append: bool = True, binary: bool = True, compression: Compression | None = None
    ) -> None:
        self._warnings: list[str] = []
        options = _write_options(binary, compression, self._warnings)
        whole_path = os.path.join(os.getcwdb(), _calls.encode_path(path))
        self._native = _native.SeriesWriter(whole_path, options, bool(append))
        self._lock = threading.Lock()
        _calls.warn(self._warnings)

    @property
    def times(self) -> tuple[float, ...]:
        """The times of the steps that the series has so far."""
        with self._lock:
            return tuple(self._native.times)

    def write(self, data: DataSet, time: float) -> None:
        """Write a step and update the index. The step replaces any at that time or later."""
        self._write(Series([data], [time]))

    def _write(self, steps: Series) -> None:
        with self._lock:
            for time, data in zip(steps.times, steps, strict=True):
                place = _device.home(data._is_cuda)
                self._native.add(place, data._in(place), time)
            self._native.commit()
            _calls.warn(self._warnings)
