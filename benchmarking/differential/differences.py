"""Finds how two results differ, up to the order of their points and cells.

A difference has an aspect, which is one of these words, and a detail that gives our side first.

    throws, peer-throws, crashes, peer-crashes    that side has no result; it is no difference if both throw
    partitions                                    their number
    structure                                     whether it is a grid, its size, and its global place
    coordinates, ghosts                           the names of those fields
    points, cells                                 which there are
    winding                                       of the cells that both have
    size                                          the cells' total length, area or volume, by over 1%
    extra:NAME, missing:NAME                      a field of that name and association, on our side
    type:NAME, values:NAME                        values are compared at the points or cells that both have
    rounded:NAME                                  integers, by no more than 1
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import Any

Vector = tuple[float, ...]
Differences = Iterator[tuple[str, str]]

# For numbers up to 1, and relative for greater ones. Both libraries compute in floats.
TOLERANCE = 5e-5

LINES = (3, 4)
FLAT_CELLS = (5, 7, 9)
SOLID_FACES = {
    10: ("021", "013", "123", "203"),
    12: ("0321", "4567", "0154", "1265", "2376", "3047"),
    13: ("021", "345", "0143", "1254", "2035"),
    14: ("0321", "014", "124", "234", "304"),
}


def close(a: Vector, b: Vector) -> bool:
    scale = max([1, *(abs(x) for x in a if math.isfinite(x))])
    return a == b or all(
        x == y or abs(x - y) <= TOLERANCE * scale or (math.isnan(x) and math.isnan(y))
        for x, y in zip(a, b, strict=True)
    )


def area(corners: Sequence[Vector]) -> Vector:
    """A polygon's normal times its area."""
    edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    return tuple(sum(p[i - 2] * q[i - 1] - p[i - 1] * q[i - 2] for p, q in edges) / 2 for i in range(3))


def signed_size(shape: int, corners: Sequence[Vector]) -> Vector:
    """Its length is the cell's size, and it changes sign if the cell is wound the other way."""
    if shape in FLAT_CELLS:
        return area(corners)
    if shape in LINES:
        return (sum(map(math.dist, corners, corners[1:])),)
    faces = [[corners[int(i)] for i in face] for face in SOLID_FACES.get(shape, ())]
    return (sum(a * p[i] / len(face) for face in faces for i, a in enumerate(area(face)) for p in face) / 3,)


class Places:
    """Numbers points so that those which are close get the same number."""

    def __init__(self) -> None:
        self.bins: dict[tuple[int, ...], list[Vector]] = defaultdict(list)

    def find(self, point: Vector) -> Hashable:
        if not all(map(math.isfinite, point)):
            return str(point)
        reach = TOLERANCE * max(1, *map(abs, point))
        for key in product(*({round((x - reach) * 64), round((x + reach) * 64)} for x in point)):
            for known in self.bins[key]:
                if close(point, known):
                    return known
        self.bins[tuple(round(x * 64) for x in point)].append(point)
        return point


def rows(field: Any) -> list[Vector]:
    return list(zip(*field["components"], strict=True))


class Mesh:
    """A partition, with a key for each point and cell that does not depend on their order."""

    def __init__(self, data: Any, places: Places) -> None:
        # The coordinates and the ghost marks are compared whatever their names.
        roles = {(name, "points"): "(coordinates)" for name in data["coordinates"][:1]}
        if data["ghosts"]:
            roles[data["ghosts"], "cells"] = "(ghosts)"
        self.fields = {
            (roles.get((f["name"], f["association"]), f["name"]), f["association"]): f for f in data["fields"]
        }
        coordinates = self.fields.get(("(coordinates)", "points"))
        points = rows(coordinates) if coordinates else []
        keys = [places.find(point) for point in points]
        cells = data["cells"] if points else []
        self.keys: dict[str, Sequence[Hashable]] = {
            "points": keys,
            "cells": [(shape, frozenset(keys[i] for i in ids)) for shape, *ids in cells],
        }
        self.sizes = [signed_size(shape, [points[i] for i in ids]) for shape, *ids in cells]


def compare_values(
    aspect: str,
    ours: list[Vector],
    peer: list[Vector],
    keys: Sequence[Hashable],
    peer_keys: Sequence[Hashable],
    are_integers: bool = False,
) -> Differences:
    """Where both have a key, each value of either side must be among the other's."""
    groups: dict[Hashable, tuple[list[Vector], list[Vector]]] = defaultdict(lambda: ([], []))
    for side, (side_keys, values) in enumerate([(keys, ours), (peer_keys, peer)]):
        for key, value in zip(side_keys, values, strict=True):
            groups[key][side].append(value)
    shared = [(a, b) for a, b in groups.values() if a and b]
    wrong = [
        (a, b)
        for a, b in shared
        if a != b and not all(any(close(x, y) for y in ys) for xs, ys in [(a, b), (b, a)] for x in xs)
    ]
    if wrong:
        gaps = (p - q for a, b in wrong for x, y in product(a, b) for p, q in zip(x, y, strict=True))
        if are_integers and all(abs(gap) <= 1 for gap in gaps):
            aspect = aspect.replace("values:", "rounded:")
        yield aspect, f"{len(wrong)} of {len(shared)}, such as {wrong[0][0][:3]} and {wrong[0][1][:3]}"


def compare_fields(
    ours: dict[tuple[str, str], Any],
    peer: dict[tuple[str, str], Any],
    keys: dict[str, Sequence[Hashable]],
    peer_keys: dict[str, Sequence[Hashable]],
) -> Differences:
    for name, association in sorted(ours.keys() | peer.keys()):
        a, b = ours.get((name, association)), peer.get((name, association))
        if not a or not b:
            yield f"{'extra' if a else 'missing'}:{name}", association
            continue
        types = [f"{len(f['components'])} x {f['type']}" for f in (a, b)]
        if types[0] != types[1] or a["type"] == "other":
            yield f"type:{name}", " and ".join(types)
        if len(a["components"]) != len(b["components"]):
            continue
        x, y = rows(a), rows(b)
        if association in keys and (len(x), len(y)) == (len(keys[association]), len(peer_keys[association])):
            yield from compare_values(
                f"values:{name}", x, y, keys[association], peer_keys[association], "Int" in a["type"]
            )
        elif len(x) == len(y):
            yield from compare_values(f"values:{name}", x, y, range(len(x)), range(len(y)))
        else:
            yield f"values:{name}", f"there are {len(x)} and {len(y)}"


def compare_partitions(ours: Any, peer: Any) -> Differences:
    for aspect in ("structure", "coordinates", "ghosts"):
        if ours[aspect] != peer[aspect]:
            yield aspect, f"{ours[aspect]!r} and {peer[aspect]!r}"
    places = Places()
    a, b = Mesh(ours, places), Mesh(peer, places)
    for aspect in ("points", "cells"):
        x, y = Counter(a.keys[aspect]), Counter(b.keys[aspect])
        if x != y:
            yield aspect, f"{x.total()} and {y.total()}, of which {(x & y).total()} are shared"
    size, peer_size = (sum(math.hypot(*size) for size in mesh.sizes) for mesh in (a, b))
    if not math.isclose(size, peer_size, rel_tol=0.01, abs_tol=TOLERANCE):
        yield "size", f"{size} and {peer_size}"
    yield from compare_values("winding", a.sizes, b.sizes, a.keys["cells"], b.keys["cells"])
    yield from compare_fields(a.fields, b.fields, a.keys, b.keys)


def compare_results(ours: Any, peer: Any) -> Differences:
    failures = [
        (side + failure, str(result[failure]))
        for side, result in [("", ours), ("peer-", peer)]
        for failure in ("throws", "crashes")
        if failure in result
    ]
    if failures:
        yield from [] if "throws" in ours and "throws" in peer else failures
        return
    a, b = ({(f["name"], f["association"]): f for f in result["fields"]} for result in (ours, peer))
    yield from compare_fields(a, b, {}, {})
    if len(ours["partitions"]) != len(peer["partitions"]):
        yield "partitions", f"{len(ours['partitions'])} and {len(peer['partitions'])}"
        return
    for pair in zip(ours["partitions"], peer["partitions"], strict=True):
        yield from compare_partitions(*pair)
