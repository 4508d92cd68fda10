"""Writes the module vtkmlike._filters: a typed and documented method for each operation that the library
describes, and the functions that draw pictures.

Usage: generate.py COMPILED_MODULE OUTPUT
"""

import importlib.util
import keyword
import re
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

HEAD = '''"""The filters and the calls that draw, as written by generate.py from the library's description."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol

from ._calls import Option
from ._device import Device
from ._pictures import Layer, Picture, draw_frames

if TYPE_CHECKING:
    from ._dataset import DataSet
    from ._files import Series
    from ._meshes import PolyData


class ArrayOfNumbers(Protocol):
    def tolist(self) -> Any: ...


Numbers = Sequence[float] | Sequence[Sequence[float]] | ArrayOfNumbers
'''

CLASSES = {
    "Filters": "The filters, which are methods of every `DataSet`. None of them changes its input.",
    "SeriesFilters": "The filters that need several steps in time, which are methods of every `Series`.",
}

APPLY = """
    def _apply(self, name: str, gives: str, options: Sequence[Option], device: Device | None) -> Any:
        raise NotImplementedError
"""

TYPES = {
    "flag": "bool",
    "integer": "int",
    "number": "float",
    "text": "str",
    "data set": "DataSet",
    "point": "Numbers",
    "numbers": "Numbers",
    "number or numbers": "float | Numbers",
    "numbers or text": "Numbers | str",
}
# Options whose text stands for something that Python can say more plainly.
OWN_TYPES = {"opacity": "float | Numbers | Mapping[float, float]", "samples": "int"}
# How a direction and a colour are written, by their form in the command's help.
FORMS = {
    "AXIS|X,Y,Z": "as an axis such as 'x' or '-z', or as x, y, z",
    "RRGGBB": "as '#RRGGBB', or as red, green and blue from 0 to 1",
}
FIELD_OPTIONS = ("field", "association", "component")
# PyVista's names for operations that mean the same.
ALIASES = {"surface": "extract_surface"}

DEVICE_HELP = (
    "Where it runs (default: as the innermost ``with vtkmlike.device`` says, or else where the data are)."
)


def spell_as_keywords(text: str) -> str:
    """Turns the command's names for options into Python's: --no-ids into ids=False."""
    return re.sub(
        r"--(no-)?([a-z-]+)", lambda m: f"``{m[2].replace('-', '_')}{'=False' if m[1] else ''}``", text
    )


class Option(NamedTuple):
    name: str
    keyword: str
    kind: str
    help: str
    form: str
    default: str
    words: list[str]
    is_required: bool
    is_repeated: bool

    @property
    def unset(self) -> str:
        """The default in the signature. Any other option is passed on only if it is given."""
        return str(self.default == "on") if self.kind == "flag" else "None"

    def declare(self) -> str:
        words = f"Literal[{', '.join(map(repr, self.words))}]"
        kind = TYPES[self.kind]
        if self.words:
            kind = words if self.kind == "text" else f"{kind} | {words}"
        if self.is_repeated and self.kind in ("text", "integer", "number"):
            kind = f"{kind} | Sequence[{kind}]"
        if self.kind == "text":
            kind = OWN_TYPES.get(self.name, kind)
        if self.is_required:
            return f"{self.keyword}: {kind}"
        return f"{self.keyword}: {kind}{'' if self.kind == 'flag' else ' | None'} = {self.unset}"

    def explain(self) -> str:
        text = spell_as_keywords(self.help)
        if self.kind == "flag":
            return f"If {not self.default}: {text[0].lower()}{text[1:]}."
        facts = []
        if self.kind in ("point", "numbers"):
            facts.append(f"as {self.form.lower().replace(',', ', ').replace('widthx', 'width, ')}")
        if self.kind == "numbers or text":
            facts.append(FORMS[self.form])
        if any(word not in text for word in self.words):
            facts.append(f"{'one of' if self.kind == 'text' else 'a number, or'} {', '.join(self.words)}")
        if self.is_repeated:
            facts.append("one or several")
        text, _, default = text.partition(" (default: ")
        if default := default.removesuffix(")") or self.default:
            facts.append(f"default: {default}")
        return f"{text} ({'; '.join(facts)})." if facts else f"{text}."


def read_options(described: list[Any]) -> list[Option]:
    options = [Option(*fields) for fields in described]
    for option in options:
        if keyword.iskeyword(option.keyword) or option.keyword in ("self", "device"):
            raise SystemExit(f"The option {option.name} needs another name in Python; see SpellAsKeyword.")
    return options


def choose_positional(options: list[Option]) -> list[Option]:
    """The options that may be given by position.

    Those are the required ones. If there are none, it is the operation's first option other than the choice
    of a field, unless that is a flag or text; and failing that, the field.
    """
    if required := [option for option in options if option.is_required]:
        return required
    own = [option for option in options if option.name not in FIELD_OPTIONS]
    if own and own[0].kind not in ("flag", "text"):
        return own[:1]
    return [option for option in options if option.name in ("field", "fields")]


def collect(options: list[Option]) -> str:
    """An expression for those of the options that were given."""
    rows = "".join(
        f"\n        ({o.name!r}, {o.keyword!r}, {o.kind!r}, {o.is_repeated}, {o.keyword}, {o.unset}),"
        for o in options
    )
    return f"[Option(*row[:5]) for row in ({rows}\n    ) if row[4] is not row[5]]" if options else "[]"


def define(
    name: str,
    first: list[str],
    options: list[Option],
    result: str,
    text: str,
    body: str,
    has_device: bool = True,
) -> str:
    """A function whose parameters are `first`, and then as keywords the options that are not among those."""
    keywords = [option.declare() for option in options if option.declare() not in first]
    keywords += ["device: Device | None = None"] if has_device else []
    star = [] if any(parameter.startswith("*") for parameter in first) else ["*"]
    helps = [(option.keyword, option.explain()) for option in options]
    helps += [("device", DEVICE_HELP)] if has_device else []
    document = "\n\n".join(textwrap.fill(paragraph, 100) for paragraph in text.strip().split("\n\n"))
    document += "\n\nParameters\n----------\n"
    document += "".join(f"{key}\n{textwrap.indent(textwrap.fill(line, 96), '    ')}\n" for key, line in helps)
    document = textwrap.indent(document.replace("\\", "\\\\").replace('"""', "'''"), "    ").lstrip()
    parameters = "".join(f"    {parameter},\n" for parameter in (*first, *star, *keywords))
    return f'\ndef {name}(\n{parameters}) -> {result}:\n    """{document}    """\n    {body}\n'


def define_operation(name: str, text: str, gives: str, options: list[Option]) -> str:
    method = name.replace("-", "_")
    first = ["self", *(option.declare() for option in choose_positional(options))]
    result = {"figures": "dict[str, Any]", "surface": "PolyData"}.get(gives, "DataSet")
    body = (
        f"result: {result} = self._apply({name!r}, {gives!r}, {collect(options)}, device)\n    return result"
    )
    alias = f"\n{ALIASES[name]} = {method}\n" if name in ALIASES else ""
    returned = (
        "a dictionary of its figures"
        if gives == "figures"
        else "a new data set, whose `notes` hold what it reports"
    )
    text = f"{spell_as_keywords(text).strip()}\n\nIt returns {returned}."
    return define(method, first, options, result, text, body) + alias


def define_layers(look: list[Option], picture: list[Option]) -> str:
    this = "data: Any = self\n    "
    return define(
        "layer",
        ["self"],
        look,
        "Layer",
        "Say how to draw the data set, as one layer of a picture that `vtkmlike.render` draws.",
        f"{this}return Layer(data, {collect(look)})",
        has_device=False,
    ) + define(
        "render",
        ["self"],
        look + picture,
        "Picture",
        "Draw a picture of the data set, framed, coloured and labelled. It needs no display.",
        f"{this}layer = Layer(data, {collect(look)})\n"
        f"    return draw_frames([layer], {collect(picture)}, device)[0]",
    )


def define_pictures(picture: list[Option]) -> str:
    scene = "DataSet | Layer | Sequence[DataSet | Layer]"
    return "\n".join(
        (
            define(
                "render",
                ["*layers: DataSet | Layer"],
                picture,
                "Picture",
                "Draw data sets, or the layers that `DataSet.layer` makes of them, in one picture.",
                f"return draw_frames([layers], {collect(picture)}, device)[0]",
            ),
            define(
                "render_frames",
                [
                    f"frames: Series | Sequence[{scene}]",
                    "each: Callable[[int, Picture], object] | None = None",
                ],
                picture,
                "list[Picture]",
                "Draw a picture of each frame, with one camera and one range of colours for them all.\n\n"
                "A frame is a data set, a layer or a list of them, and is asked for twice. The pictures are "
                "returned, or else given one at a time to ``each(index, picture)``.",
                f"return draw_frames(frames, {collect(picture)}, device, each)",
            ),
        )
    )


def main(module_path: str, output: str) -> None:
    # The package itself cannot be imported until this script has run.
    spec = importlib.util.spec_from_file_location("_native", module_path)
    assert spec is not None and spec.loader is not None
    native = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(native)

    look, picture = read_options(native.describe_look()), read_options(native.describe_picture())
    methods = {"Filters": define_layers(look, picture), "SeriesFilters": ""}
    for name, prose, takes_series, gives, options in native.describe_operations():
        owner = "SeriesFilters" if takes_series else "Filters"
        methods[owner] += define_operation(name, prose, gives, read_options(options))
    text = HEAD
    for name, about in CLASSES.items():
        body = textwrap.indent(methods[name], "    ")
        text += f'\n\nclass {name}:\n    """{about}"""\n{APPLY}{body}'
    Path(output).write_text(f"{text}\n{define_pictures(picture)}", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
