"""What a neighbourhood sees past the faces of its array."""

import numbers
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

Face = Literal["clamp", "mirror", "periodic"] | float
_Faces = Face | Sequence[Face | Sequence[Face]]
Halo = _Faces | Mapping[str, _Faces]

# In the order of the library's HaloKind.
_KINDS = ("clamp", "periodic", "mirror", "constant")


class Faces(NamedTuple):
    #: The C++ type of the halo.
    type: str = ""
    #: A HaloKind and a constant for the low and the high face of each of the launch's three axes.
    faces: tuple[tuple[int, Any], ...] = ()


def read_halo(halo: Any, dtype: str, order: Sequence[int], what: str) -> Faces:
    """`order` has the array's axis for each of the launch's. Errors name the array as `what`."""

    def is_list(value: Any) -> bool:
        return isinstance(value, Sequence) and not isinstance(value, str)

    def read_face(face: Any) -> tuple[int, Any]:
        if isinstance(face, numbers.Real):
            return _KINDS.index("constant"), face
        if not isinstance(face, str) or face not in _KINDS[:-1]:
            raise ValueError(f"{what}: a halo is 'clamp', 'mirror', 'periodic' or a number, not {face!r}.")
        return _KINDS.index(face), 0

    axes = halo if is_list(halo) else [halo] * len(order)
    if len(axes) != len(order):
        raise ValueError(f"{what} has {len(order)} axes, but its halo has {len(axes)}.")
    faces: list[tuple[int, Any]] = []
    for axis in order:
        pair = axes[axis] if is_list(axes[axis]) else (axes[axis],) * 2
        if len(pair) != 2 or (pair[0] == "periodic") != (pair[1] == "periodic"):
            raise ValueError(
                f"{what}: an axis has two faces, and both or neither are periodic; got {pair!r}."
            )
        faces += map(read_face, pair)

    # One kind for all faces is compiled in. Unlike ==, repr tells the two zeros apart.
    kind = _KINDS[faces[0][0]].title() if len(set(map(repr, faces))) == 1 else "Faces"
    name = f"exec::Halo{kind}" + (f"<{dtype}>" if kind in ("Constant", "Faces") else "")
    return Faces(name, (*faces, *[read_face("clamp")] * (6 - len(faces))))
