"""The algorithms against NumPy."""

import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vtkmlike as vl

from .samples import TYPES, noise


@pytest.mark.parametrize("count", [1, 2, 257, 40_000])
@pytest.mark.parametrize("dtype", [*TYPES, "?"])
def test_they_agree_with_numpy(dtype, count):
    values = noise(count) > 0 if dtype == "?" else noise(count, dtype)
    kept = values.copy()
    sums = np.cumsum(values)
    if values.dtype.kind == "f":
        assert vl.reduce(values) == pytest.approx(math.fsum(values), abs=1e-3)
        np.testing.assert_allclose(vl.scan(values), np.cumsum(values, dtype="f8"), atol=0.01)
    else:
        assert vl.reduce(values) == int(sums[-1])
        assert vl.scan(values).tolist() == sums.tolist()
    assert vl.scan(values, exclusive=True).tolist() == [0, *vl.scan(values[:-1]).tolist()]
    assert (vl.reduce(values, "min"), vl.reduce(values, "max")) == (values.min(), values.max())
    assert (vl.argmin(values), vl.argmax(values)) == (values.argmin(), values.argmax())
    assert_array_equal(vl.sort(values), np.sort(values), strict=True)
    assert_array_equal(vl.sort(values, descending=True), np.sort(values)[::-1], strict=True)
    assert_array_equal(vl.argsort(values), np.argsort(values, kind="stable"), strict=True)
    assert_array_equal(vl.unique(values), np.unique(values), strict=True)
    condition = noise(count, "u1", seed=1) % 3
    for given in condition, condition > 0, -condition.astype("f4"):
        assert_array_equal(vl.select(values, given), values[condition > 0], strict=True)
    assert_array_equal(values, kept)


@pytest.mark.parametrize(
    "view",
    [
        lambda a: a,
        np.transpose,
        lambda a: a[::-1, ::2, :, ::-1],
        lambda a: a[1, 2, 3, 0],
        lambda a: np.broadcast_to(a[0, 0, 0], (7, 2)),
        lambda a: a.astype(">i4"),
    ],
)
def test_any_array_counts_as_flat_in_c_order(view):
    values = view(noise((5, 4, 6, 2), "i4"))
    assert vl.scan(values).tolist() == np.cumsum(values).tolist()
    assert vl.argmax(values) == values.argmax()
    assert vl.select(values, values > 0).tolist() == values[values > 0].tolist()


def test_select_takes_rows():
    rows = noise((20, 3))
    for given in rows, rows[:, :1], np.asfortranarray(rows):
        assert_array_equal(vl.select(given, rows[:, 0] > 0), given[rows[:, 0] > 0], strict=True)
    with pytest.raises(ValueError, match="does not fit"):
        vl.select(rows, [True, False])


def test_nan_is_ignored_or_comes_last():
    values = np.array([np.nan, 2, -0.0, np.inf, np.nan, 0, -np.inf])
    assert (vl.reduce(values, "min"), vl.reduce(values, "max")) == (-np.inf, np.inf)
    assert (vl.argmin(values), vl.argmax(values)) == (6, 3)
    assert_array_equal(vl.sort(values), np.sort(values))
    assert_array_equal(vl.sort(values, descending=True), [np.inf, 2, 0, 0, -np.inf, np.nan, np.nan])
    assert_array_equal(vl.unique(values), np.unique(values))
    assert vl.reduce([np.inf], "min") == np.inf and math.isnan(vl.reduce([np.nan], "max"))
    with pytest.raises(ValueError, match="only NaN"):
        vl.argmin([np.nan])


@pytest.mark.parametrize("dtype", ["f4", "i2"])
def test_empty_arrays(dtype):
    none = np.zeros(0, dtype)
    assert vl.reduce(none) == 0
    for result in vl.scan(none), vl.sort(none), vl.argsort(none), vl.unique(none), vl.select(none, none):
        assert result.shape == (0,)
    for find in vl.argmin, lambda values: vl.reduce(values, "max"):
        with pytest.raises(ValueError, match="without values"):
            find(none)


def test_masked_entries_are_left_out():
    values = np.ma.masked_greater([5, 99, 1, 98, 7, 1], 50)
    assert (vl.reduce(values), vl.reduce(values, "max"), vl.argmax(values), vl.argmin(values)) == (
        14,
        7,
        4,
        2,
    )
    assert vl.sort(values).tolist() == values[vl.argsort(values)].tolist() == [1, 1, 5, 7]
    assert (
        vl.select(values, values.data > 1).tolist() == vl.select(values.data, values > 1).tolist() == [5, 7]
    )
    with pytest.raises(ValueError, match="masked"):
        vl.scan(values)


def test_a_sum_has_the_same_bits_on_every_device():
    values = noise(100_000, "f4")
    assert len({vl.reduce(values, device=device) for device in vl.devices()}) == 1


def test_wrong_arguments_are_refused():
    with pytest.raises(ValueError, match="'sum', 'min' or 'max'"):
        vl.reduce([1], "mean")
    with pytest.raises(ValueError, match="one axis"):
        vl.sort(np.eye(2))
