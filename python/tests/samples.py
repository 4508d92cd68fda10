"""Data that several tests use."""

import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

import vtkmlike as vl

ROOT = Path(__file__).parents[2]
SHAPE = (13, 11, 9)
CENTER = np.array([6.2, 4.9, 4.1])
TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]


def ball(dtype="f4", order="C"):
    """The distance from a point that lies on no axis of symmetry."""
    places = np.moveaxis(np.indices(SHAPE), 0, -1)
    return np.linalg.norm(places - CENTER, axis=-1).astype(dtype, order=order)


def noise(shape, dtype="f8", seed=0):
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return random.standard_normal(shape).astype(dtype)
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def sphere():
    return vl.wrap(ball()).contour(3.3)


def swirl(speed=1.0):
    """A rigid rotation about the z axis, in the cube from -2 to 2."""
    grid = vl.ImageData((9, 9, 9), (0.5, 0.5, 0.5), (-2, -2, -2))
    grid["velocity"] = np.cross([0, 0, speed], grid.points)
    return grid


def assert_same_points(ours, theirs, tolerance=1e-4):
    """In any order."""
    from scipy.spatial import KDTree

    assert len(ours) == len(theirs) > 0
    assert KDTree(ours).query(theirs)[0].max() < tolerance
    assert KDTree(theirs).query(ours)[0].max() < tolerance


def run_python(code, cwd=None):
    """What a fresh interpreter prints. It must end well, and print no error."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True, timeout=120, cwd=cwd
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
