"""Prints the median milliseconds that VTK takes for a job, on all threads. Without a job, it lists them.

A job has the name of the benchmark problem that it is compared with, and the same input.
"""

import argparse
import importlib
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

from gyroid import make_gyroid

# The times stop at this many runs, or after this many seconds.
MOST_RUNS = 7
MOST_SECONDS = 10


def load(part: str) -> Any:
    """By name, because the type check runs without VTK. The rest of VTK need not be installed."""
    return importlib.import_module(f"vtkmodules.{part}")


def time_filter(make: Callable[[], Any], is_right: Callable[[Any], bool]) -> float:
    """Updates a new filter each time, and checks the last one's output."""
    times: list[float] = []
    while len(times) < MOST_RUNS and sum(times) < MOST_SECONDS:
        algorithm = make()
        start = time.perf_counter()
        algorithm.Update()
        times.append(time.perf_counter() - start)
    if not is_right(algorithm.GetOutput()):
        raise SystemExit("VTK's result is wrong.")
    return 1000 * statistics.median(times)


def make_image(points: int) -> Any:
    numpy = importlib.import_module("numpy")
    field = make_gyroid(numpy, points, "F")
    image = load("vtkCommonDataModel").vtkImageData()
    image.SetDimensions(points, points, points)
    image.SetSpacing([8 * numpy.pi / (points - 1)] * 3)
    image.GetPointData().SetScalars(load("util.numpy_support").numpy_to_vtk(field.ravel("F")))
    return image


def make_contour(image: Any) -> Any:
    contour = load("vtkFiltersCore").vtkFlyingEdges3D()
    contour.SetInputData(image)
    contour.SetValue(0, 0.3)
    contour.ComputeNormalsOff()
    contour.ComputeScalarsOff()
    return contour


def make_surface() -> Any:
    """The table's mesh "surface"."""
    contour = make_contour(make_image(256))
    contour.Update()
    return contour.GetOutput()


def time_contour() -> float:
    image = make_image(512)
    return time_filter(
        lambda: make_contour(image), lambda out: abs(out.GetNumberOfPoints() - 4_995_384) <= 100
    )


def time_smoothing() -> float:
    surface = make_surface()

    def make() -> Any:
        smooth = load("vtkFiltersCore").vtkWindowedSincPolyDataFilter()
        smooth.SetInputData(surface)
        smooth.SetNumberOfIterations(20)
        smooth.SetPassBand(0.1)
        return smooth

    return time_filter(make, lambda out: out.GetNumberOfPoints() == surface.GetNumberOfPoints())


def time_decimation() -> float:
    surface = make_surface()

    def make() -> Any:
        decimate = load("vtkFiltersCore").vtkQuadricDecimation()
        decimate.SetInputData(surface)
        decimate.SetTargetReduction(0.9)
        return decimate

    return time_filter(make, lambda out: abs(out.GetNumberOfCells() - surface.GetNumberOfCells() / 10) < 10)


def time_surface_nets(smooths: bool) -> float:
    """Where the gyroid is above its level, each eighth of the cube has a label of its own.

    VTK leaves the surfaces open at the faces of the cube, so it makes a tenth fewer faces than we do.
    """
    numpy = importlib.import_module("numpy")
    support = load("util.numpy_support")
    image = make_image(512)
    z, y, x = numpy.ix_(*[(numpy.arange(512) // 256).astype("int16")] * 3)
    is_inside = support.vtk_to_numpy(image.GetPointData().GetScalars()) > 0.3
    image.GetPointData().SetScalars(support.numpy_to_vtk((1 + x + 2 * y + 4 * z).ravel() * is_inside))

    def make() -> Any:
        nets = load("vtkFiltersCore").vtkSurfaceNets3D()
        nets.SetInputData(image)
        nets.GenerateLabels(8, 1, 8)
        nets.SetSmoothing(smooths)
        return nets

    return time_filter(make, lambda out: abs(out.GetNumberOfCells() / (1 + smooths) - 5_321_532) < 1000)


JOBS: dict[str, Callable[[], float]] = {
    "contour": time_contour,
    "table_surface_smooth": time_smoothing,
    "table_surface_decimate": time_decimation,
    "table_grid512_surface_nets": lambda: time_surface_nets(smooths=False),
    "table_grid512_smooth_nets": lambda: time_surface_nets(smooths=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", nargs="?", choices=JOBS)
    job = parser.parse_args().job
    if job is None:
        print(*JOBS, sep="\n")
        return
    threads = load("vtkCommonCore").vtkSMPTools()
    if not threads.SetBackend("STDThread"):
        raise SystemExit("This VTK has no threaded back end.")
    threads.Initialize(len(os.sched_getaffinity(0)))
    print(JOBS[job]())


if __name__ == "__main__":
    main()
