"""Writes the C++ for one variant of a worklet: an ordinary worklet, and an ordinary call of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .text import REDUCTIONS, Parameter, Text

Kind = Literal["number", "single", "dense", "packed", "pitched", "strided", "raw", "share", "grid", "result"]


class Form(NamedTuple):
    """How one parameter is compiled.

    The kind "number" is a member of the worklet. In an iterated stencil, a "grid" is an array that is
    imported, and a "result" is an output. The other kinds are the tags and layouts of python/Arguments.h.
    """

    kind: Kind
    dtype: str
    #: The axes of a strided or raw array.
    rank: int = 0
    #: An output that the call makes starts as zero.
    is_new: bool = False
    #: The C++ type of a neighbourhood's halo.
    halo: str = ""


class Variant(NamedTuple):
    """All about a call that changes the compiled code. Calls with equal variants share one module."""

    forms: tuple[Form, ...]
    #: The dimensions of the launch's grid, or 0 if its items are in a row.
    rank: int
    #: For a neighbourhood worklet, the launch's axis for each of the arrays'.
    axes: tuple[int, ...] = ()
    #: How many of the first parameters are iterated.
    states: int = 0


class Kernel(NamedTuple):
    #: With its template's arguments.
    name: str
    #: The bytes of its parameters, as the host's compiler found them.
    sizes: str


def write_for_host(text: Text, variant: Variant) -> str:
    """A module that exports a RunJob (python/Job.h), and lists its kernels."""
    order = _order_arguments(variant)
    first = 2 if variant.states else 1
    tags = [_write_tag(text.parameters[at], variant.forms[at]) for at in order]
    control = ["worklet::internal::StructuredCellSetIn"] * (first - 1) + tags
    execution = [f"Arg<{order.index(at) + first}>" for at in sorted(order)]
    execution.append("Boundary" if text.is_grid else "WorkIndex")

    arguments = [_write_argument(at, variant) for at in order if variant.forms[at].kind != "result"]
    if variant.states:
        states = f"worklet::Together({', '.join(arguments[: variant.states])})"
        options = ["job.Layout.Steps", "exec::HaloClamp{}", "GetStencilOptions(job)"]
        further = ", ".join([*options, *arguments[variant.states :]])
        call = f"worklet::IterateStencil(work, {states}, {further})"
    else:
        call = f"cont::Invoker(job.Device)(work, {', '.join(arguments)})"
    numbers = "".join(
        f"  work.vtkmlike{at} = Given{{ job, {at} }}.GetNumber<{form.dtype}>();\n"
        for at, form in enumerate(variant.forms)
        if form.kind == "number"
    )

    return f"""#include <vtkmlike/python/cuda/NamedKernel.h>
#include <vtkmlike/cont/internal/RunSharing.h>
#include <vtkmlike/python/{"Iterate" if variant.states else "Arguments"}.h>
{_write_declaration(text, variant)}
namespace vtkmlike::python {{
using namespace user;
struct Worklet : VtkmlikeBody, WorkletDefaults<{variant.rank}> {{
  static constexpr bool IsComputeBound = {int(text.is_compute_bound)};
  using ControlSignature = void({", ".join(control)});
  using ExecutionSignature = void({", ".join(f"exec::internal::{word}" for word in execution)});
}};
}}
template <> const char* vtkmlike::cont::internal::NameOf<vtkmlike::python::Worklet>() {{
  return "{text.name}";
}}
namespace vtkmlike::python {{
extern "C" VTKMLIKE_EXPORT void vtkmlike_run(const Job& job) {{
  Worklet work{{}};
  work.vtkmlikeCount = ReduceProduct(job.Layout.Extents);
{numbers}  {call};
}}
}}
{_write_definition(text, variant)}"""


def write_for_gpu(text: Text, variant: Variant, kernels: Sequence[Kernel]) -> str:
    """The same worklet for NVRTC, which has no use for its signatures."""
    checks = "".join(
        f"static_assert(vtkmlike::python::HasSizes<{kernel.sizes}>(&{kernel.name}),\n"
        '  "The two compilers disagree on the size of an argument.");\n'
        for kernel in kernels
    )
    return f"""#include <vtkmlike/python/cuda/Kernels.h>
{_write_declaration(text, variant)}
namespace vtkmlike::python {{
struct Worklet : user::VtkmlikeBody {{}};
}}
{checks}{_write_definition(text, variant)}"""


def _order_arguments(variant: Variant) -> list[int]:
    """The parameters that have a tag, in the order of the ControlSignature."""
    tagged = [at for at, form in enumerate(variant.forms) if form.kind != "number"]
    return sorted(tagged, key=lambda at: (at >= variant.states, variant.forms[at].kind != "result"))


def _write_tag(parameter: Parameter, form: Form) -> str:
    element = form.dtype if parameter.is_output else f"const {form.dtype}"
    match form.kind:
        case "result":
            return "worklet::internal::FieldOut"
        case "grid":
            return f"worklet::internal::FieldIn{'Neighborhood' if parameter.role == 'near' else ''}"
        case "single":
            return f"SingleTag<{form.dtype}>"
        case "share":
            return f"ShareTag<{form.dtype}, {REDUCTIONS[parameter.role]}>"
        case "raw":
            return f"RawTag<{element}, {form.rank}>"
        case "dense":
            layout = f"Dense<{element}>"
        case "strided":
            layout = f"Strided<{element}, {form.rank}>"
        case _:
            layout = f"Pitched<{element}, {int(form.kind == 'packed')}>"
    if parameter.role == "near":
        return f"NearTag<{layout}, {form.halo}>"
    return f"FieldTag<{layout}, {int(not form.is_new)}, {int(parameter.is_output)}>"


def _write_argument(at: int, variant: Variant) -> str:
    form = variant.forms[at]
    given = f"Given{{ job, {at} }}"
    if form.kind != "grid":
        return given
    element = form.dtype if at < variant.states else f"const {form.dtype}"
    return f"ImportGiven<{element}, {variant.rank}{form.halo and ', '}{form.halo}>({given})"


def _list_variables(text: Text, variant: Variant) -> list[tuple[str, str]]:
    """The declaration and the value of each variable that the body gets."""
    order = f"python::AxisOrder<{', '.join(map(str, variant.axes))}>"
    variables = []
    for at, (parameter, form) in enumerate(zip(text.parameters, variant.forms, strict=True)):
        value = f"vtkmlike{at}"
        if parameter.role in ("near", "raw"):
            value = f"{order}::Of({value})" if parameter.role == "near" else value
            variables.append((f"const auto& {parameter.name}", value))
        elif parameter.is_output:
            variables.append((f"{form.dtype}& {parameter.name}", value))
        else:
            variables.append((f"const {form.dtype} {parameter.name}", value))
    implied = {
        "i": ("vtkmlike::Id", f"{order}::Flatten(at)" if text.is_grid else "at"),
        "size": ("vtkmlike::Id", "vtkmlikeCount"),
        "index": (f"{order}::Index", f"{order}::Of(at.IJK)"),
        "shape": (f"{order}::Index", f"{order}::Of(at.PointDimensions)"),
    }
    return variables + [(f"const {implied[name][0]} {name}", implied[name][1]) for name in text.implied]


def _write_declaration(text: Text, variant: Variant) -> str:
    """All that the launch needs of the worklet. It has none of the author's text."""
    letters = {each.type: form.dtype for each, form in zip(text.parameters, variant.forms, strict=True)}
    aliases = "".join(f"using {name} = {dtype};\n" for name, dtype in letters.items() if name != dtype)
    members = "".join(
        f"  {form.dtype} vtkmlike{at};\n" for at, form in enumerate(variant.forms) if form.kind == "number"
    )
    taken = "".join(
        f"{'' if text.parameters[at].is_output else 'const '}auto& vtkmlike{at}, "
        for at in sorted(_order_arguments(variant))
    )
    variables = _list_variables(text, variant)
    return f"""#include <vtkmlike/python/Words.h>
namespace vtkmlike::user {{
{aliases}struct VtkmlikeBody : exec::FunctorBase {{
  Id vtkmlikeCount;
{members}  VTKMLIKE_INLINE void operator()({taken}const auto& at) const {{
    vtkmlikeRun({", ".join(value for _, value in variables)});
  }}
  VTKMLIKE_INLINE void vtkmlikeRun({", ".join(each.rpartition(" ")[0] for each, _ in variables)}) const;
}};
}}"""


def _write_definition(text: Text, variant: Variant) -> str:
    """The author's text comes last, so that its macros reach nothing else."""
    parameters = ",\n".join(declaration for declaration, _ in _list_variables(text, variant))
    # A header may have a macro of a parameter's name, such as errno.
    undefined = "".join(f"#undef {each.name}\n" for each in text.parameters)
    # The empty lines end a last line that has a backslash.
    return f"""{undefined}namespace vtkmlike::user {{
#line 1 "preamble"
{text.parts["preamble"]}

VTKMLIKE_INLINE void VtkmlikeBody::vtkmlikeRun(
#line 1 "parameters"
{parameters}) const {{ {{
#line 1 "body"
{text.parts["body"]}

;}} }}
}}
"""
