"""Layers, and the pictures that are drawn of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from . import _calls, _device, _native
from ._array import hand_out
from ._device import Device

if TYPE_CHECKING:
    from ._dataset import DataSet


class Layer:
    """A data set and the way to draw it, for a picture of several. `DataSet.layer` makes one."""

    def __init__(self, data: DataSet, options: Sequence[_calls.Option] = ()) -> None:
        """For the package's use."""
        self.data = data
        """The data set that is drawn."""
        self._options = _calls.encode_all(options)

    def _prepare(self, place: _native.Place, warnings: list[str]) -> _native.Layer:
        return _native.make_layer(place, warnings, self.data._in(place), self._options)


class Picture:
    """An image that `render` has drawn. A notebook shows it, and ``numpy.asarray`` gives its pixels."""

    def __init__(self, native: _native.Picture, is_cuda: bool) -> None:
        """For the package's use."""
        self._native, self._is_cuda = native, is_cuda

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        return self._native.size

    @property
    def pixels(self) -> Any:
        """Its red, green, blue and alpha bytes, in the shape (height, width, 4) with the top row first.

        The array is read-only, and is on the device that drew it.
        """
        return hand_out(self._native.pixels, self._is_cuda, self.size[::-1], read_only=True)

    @property
    def ranges(self) -> list[tuple[float, float] | None]:
        """For each layer, the values at the two ends of its colour table, or None if no field colours it."""
        return self._native.ranges

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        pixels = np.asarray(self.pixels, dtype)
        return pixels.copy() if copy else pixels

    def save(self, path: _calls.Path) -> None:
        """Write a ``.png``, ``.ppm`` or ``.pnm`` file."""
        self._native.save(_device.home(self._is_cuda), _calls.encode_path(path))

    def _repr_png_(self) -> bytes:
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "picture.png")
            self.save(path)
            with open(path, "rb") as file:
                return file.read()

    def __repr__(self) -> str:
        return "<vtkmlike.Picture of {} x {} pixels>".format(*self.size)


def _list_layers(scene: Any) -> list[Layer]:
    from ._dataset import DataSet

    layers = [scene] if isinstance(scene, Layer | DataSet) else list(scene)
    for layer in layers:
        if not isinstance(layer, Layer | DataSet):
            raise TypeError(f"A picture is drawn of data sets and layers, not of a {type(layer).__name__}.")
    return [layer if isinstance(layer, Layer) else Layer(layer) for layer in layers]


def draw_frames(
    frames: Any,
    options: Sequence[_calls.Option],
    device: Device | None,
    each: Callable[[int, Picture], object] | None = None,
) -> list[Picture]:
    """Draws each frame's layers. Unless a device is chosen, it runs where the first frame's data are."""
    if len(frames) == 0:
        return []
    first = [_list_layers(frames[0])]
    place = _device.choose(device, any(layer.data._is_cuda for layer in first[0]))
    pictures: list[Picture] = []
    warnings: list[str] = []
    indices = iter(range(len(frames)))

    def source(frame: int) -> list[_native.Layer]:
        layers = first.pop() if first and frame == 0 else _list_layers(frames[frame])
        return [layer._prepare(place, warnings) for layer in layers]

    def sink(native: _native.Picture) -> None:
        warnings.extend(native.warnings)
        if native.is_empty:
            warnings.append("There is nothing to draw, so the picture shows only its background.")
        if each is None:
            pictures.append(Picture(native, place.is_cuda))
        else:
            each(next(indices), Picture(native, place.is_cuda))

    _native.render(place, len(frames), source, sink, _calls.encode_all(options))
    _calls.warn(list(dict.fromkeys(warnings)))
    return pictures
