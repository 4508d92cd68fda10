"""Time the readers against a plain read and against VTK. Usage: reads.py BENCHMARK_READ [REPEATS]

It needs VTK's Python package, and 1 GiB in the temporary folder. Files are in the page cache. The contenders
take turns, and each figure is the least of the repeats.
"""

import gzip
import importlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

numpy: Any = importlib.import_module("numpy")
vtk: Any = importlib.import_module("vtk")
bridge: Any = importlib.import_module("vtk.util.numpy_support")

PROGRAM = sys.argv[1]
REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 5
MIB = 2**20
READERS = {
    ".vtk": "DataSet",
    ".vti": "XMLImageData",
    ".vtu": "XMLUnstructuredGrid",
    ".nrrd": "Nrrd",
    ".mha": "MetaImage",
}
Result = tuple[float, float]


def make_volume(size: tuple[int, int, int]) -> Any:
    """A smooth field of floats with a little noise, rounded as a scanner's would be."""
    z, y, x = numpy.ogrid[: size[2], : size[1], : size[0]]
    wave = (numpy.sin(x / 17) * numpy.cos(y / 23)).astype("f4") + numpy.sin(z / 29).astype("f4")
    noise = numpy.random.default_rng(1).random(wave.shape, dtype="f4")
    field = bridge.numpy_to_vtk(numpy.round(500 * wave + 8 * noise).ravel() / numpy.float32(7), deep=True)
    field.SetName("scalars")
    image = vtk.vtkImageData()
    image.SetDimensions(size)
    image.GetPointData().SetScalars(field)
    return image


def make_mesh(size: tuple[int, int, int]) -> Any:
    cutter = vtk.vtkDataSetTriangleFilter()
    cutter.SetInputData(make_volume(size))
    cutter.Update()
    return cutter.GetOutput()


def save_nrrd(image: Any, path: Path, encoding: str) -> None:
    values = bridge.vtk_to_numpy(image.GetPointData().GetScalars())
    sizes = " ".join(map(str, image.GetDimensions()))
    with path.open("wb") as file:
        fields = f"type: float\ndimension: 3\nsizes: {sizes}\nendian: little\nencoding: {encoding}"
        file.write(f"NRRD0004\n{fields}\n\n".encode())
        if encoding == "gzip":
            file.write(gzip.compress(values.tobytes(), 6))
        else:
            file.flush()
            values.tofile(file, *([" ", "%g"] if encoding == "ascii" else []))


def save(data: Any, path: Path) -> None:
    """The file's stem names the encoding."""
    if path.suffix == ".nrrd":
        return save_nrrd(data, path, path.stem)
    writer = getattr(vtk, f"vtk{READERS[path.suffix]}Writer")()
    if path.suffix == ".vtk":
        writer.SetFileType(vtk.VTK_ASCII if path.stem == "ascii" else vtk.VTK_BINARY)
    elif path.suffix != ".mha":
        writer.SetDataMode(
            {"ascii": writer.Ascii, "base64-zlib": writer.Binary}.get(path.stem, writer.Appended)
        )
        writer.SetEncodeAppendedData(False)
        writer.SetCompressorType(writer.ZLIB if "zlib" in path.stem else writer.NONE)
    writer.SetFileName(str(path))
    writer.SetInputData(data)
    writer.Write()


def run_ours(path: Path, how: str = "dataset", *options: str) -> Result:
    seconds, peak = subprocess.check_output([PROGRAM, *options, how, path]).split()
    return float(seconds), int(peak) / MIB


def run_vtk(path: Path, data: Any) -> Result:
    """The time is NaN if VTK gets the values wrong."""
    reader = getattr(vtk, f"vtk{READERS[path.suffix]}Reader")()
    reader.SetFileName(str(path))
    start = time.perf_counter()
    reader.Update()
    seconds = time.perf_counter() - start
    got, want = (bridge.vtk_to_numpy(one.GetPointData().GetArray(0)) for one in [reader.GetOutput(), data])
    return seconds if numpy.allclose(got, want, rtol=1e-4) else numpy.nan, 0


def race(*contenders: Callable[[], Result]) -> list[Result]:
    """Every other round runs backwards, because whoever follows VTK can take twice as long."""
    results: list[list[Result]] = [[] for _ in contenders]
    turns = list(zip(contenders, results, strict=True))
    for _ in range(REPEATS):
        for contender, own in turns:
            own.append(contender())
        turns.reverse()
    return [min(own) for own in results]


def report_raw(folder: Path) -> None:
    print("| 512^3 floats | ours, s | read() into memory, s | ratio | read() and discard, s | peak / data |")
    print("|---|---|---|---|---|---|")
    volume = make_volume((512, 512, 512))
    for path in [folder / "raw.vti", folder / "raw.nrrd"]:
        save(volume, path)
        ours, plain, cat = race(*(partial(run_ours, path, how) for how in ["dataset", "memory", "discard"]))
        times = f"{ours[0]:.3f} | {plain[0]:.3f} | {ours[0] / plain[0]:.2f} | {cat[0]:.3f}"
        print(f"| {path.name} | {times} | {ours[1] / 512:.2f} |", flush=True)
        path.unlink()


def report_encoded(folder: Path) -> None:
    print(
        "| file | MiB | VTK, s | ours, s | on one thread, s | time and memory against a tenth of the size |"
    )
    print("|---|---|---|---|---|---|")
    volumes = "ascii.vtk ascii.vti ascii.nrrd zlib.vti base64-zlib.vti gzip.nrrd zlib.mha raw.vti"
    for make, side, names in [(make_volume, 256, volumes), (make_mesh, 64, "ascii.vtk ascii.vtu zlib.vtu")]:
        small, large = make((side, side, 16)), make((side, side, 160))
        for name in names.split():
            tenth, path = folder / "tenth" / name, folder / name
            tenth.parent.mkdir(exist_ok=True)
            save(small, tenth)
            save(large, path)
            theirs, ours, serial, less = race(
                partial(run_vtk, path, large),
                partial(run_ours, path),
                partial(run_ours, path, "dataset", "--vtkmlike-device", "Serial"),
                partial(run_ours, tenth),
            )
            label = f"{'mesh' if make is make_mesh else 'volume'}, {name} | {path.stat().st_size / MIB:.0f}"
            growth = f"{ours[0] / less[0]:.1f} x, {ours[1] / less[1]:.1f} x"
            print(f"| {label} | {theirs[0]:.3f} | {ours[0]:.3f} | {serial[0]:.3f} | {growth} |", flush=True)
            path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report_raw(Path(scratch))
        print()
        report_encoded(Path(scratch))
