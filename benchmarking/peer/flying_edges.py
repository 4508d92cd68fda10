"""Prints the median milliseconds that vtkFlyingEdges3D takes for the gyroid's contour, on all threads."""

import importlib
import statistics
import time

POINTS = 512


def main() -> None:
    # By name, because the type check runs without these packages.
    numpy = importlib.import_module("numpy")
    parts = ("vtkCommonCore", "vtkCommonDataModel", "vtkFiltersCore", "util.numpy_support")
    core, model, filters, support = (importlib.import_module(f"vtkmodules.{part}") for part in parts)
    if not core.vtkSMPTools().SetBackend("STDThread"):
        raise SystemExit("This VTK has no threaded back end.")
    z, y, x = numpy.ix_(*[numpy.linspace(0, 8 * numpy.pi, POINTS, dtype="float32")] * 3)
    field = numpy.sin(x) * numpy.cos(y) + numpy.sin(y) * numpy.cos(z) + numpy.sin(z) * numpy.cos(x)
    image = model.vtkImageData()
    image.SetDimensions(POINTS, POINTS, POINTS)
    image.GetPointData().SetScalars(support.numpy_to_vtk(field.ravel()))

    times = []
    for _ in range(7):
        contour = filters.vtkFlyingEdges3D()
        contour.SetInputData(image)
        contour.SetValue(0, 0.3)
        contour.ComputeNormalsOff()
        contour.ComputeScalarsOff()
        start = time.perf_counter()
        contour.Update()
        times.append(1000 * (time.perf_counter() - start))
    if abs(contour.GetOutput().GetNumberOfPoints() - 4_995_384) > 100:
        raise SystemExit("The contour is wrong.")
    print(statistics.median(times))


if __name__ == "__main__":
    main()
