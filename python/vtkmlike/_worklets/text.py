"""A worklet as its author wrote it, and the checks that need no compiler."""

import re
from typing import NamedTuple

#: NumPy's name for each type, by the name that a View has for it.
DTYPES = {
    "b1": "bool",
    **{f"i{size}": f"int{8 * size}" for size in (1, 2, 4, 8)},
    **{f"u{size}": f"uint{8 * size}" for size in (1, 2, 4, 8)},
    **{f"f{size}": f"float{8 * size}" for size in (4, 8)},
}
TYPES = {dtype: short for short, dtype in DTYPES.items()}

#: The word for each reduction, and its operator.
REDUCTIONS = {"sum": "Sum", "prod": "Product", "min": "Minimum", "max": "Maximum"}

# Those of C++20, and the one word that the preprocessor reserves.
_KEYWORDS = re.compile(
    r"""alignas|alignof|and|and_eq|asm|auto|bitand|bitor|break|case|catch|char|char(8|16|32)_t|class|compl
      |concept|const|consteval|constexpr|constinit|(const|dynamic|reinterpret|static)_cast|continue|co_await
      |co_return|co_yield|decltype|default|defined|delete|do|double|else|enum|explicit|export|extern|false
      |float|for|friend|goto|if|inline|int|long|mutable|namespace|new|noexcept|not|not_eq|nullptr|operator|or
      |or_eq|private|protected|public|register|requires|return|short|signed|sizeof|static|static_assert
      |struct|switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|union|unsigned|using
      |virtual|void|volatile|wchar_t|while|xor|xor_eq""",
    re.VERBOSE,
)
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_TRANSCENDENTAL = re.compile(r"\b(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|cbrt)\b")
_LONGEST_TEXT = 1 << 20
_MOST_PARAMETERS = 32

# What a C++ compiler does not read as code. A quote within a number only groups its digits.
_NOT_CODE = re.compile(
    r"""//(?:\\\n|[^\n])* | /\*.*?(?:\*/|(?P<open>\Z)) | R"(?P<mark>[^\s()\\]{0,16})\(.*?(?:\)(?P=mark)"|\Z)
      | "(?:\\.|[^"\\\n])*"? | \b\d[\w.']* | '(?:\\.|[^'\\\n])*'?""",
    re.DOTALL | re.VERBOSE,
)


class CompileError(RuntimeError):
    """A worklet's text has a mistake, or there is no compiler. The message quotes the line at fault."""

    __module__ = "vtkmlike"

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log
        """All that the compiler wrote."""


class Parameter(NamedTuple):
    name: str
    #: A key of TYPES, or a capital letter that stands for one.
    type: str
    #: "", "near", "raw", or a key of REDUCTIONS.
    role: str
    is_output: bool


class Text:
    """A worklet's parsed parameters, its body and its preamble."""

    def __init__(self, name: str, in_params: str, out_params: str, body: str, preamble: str) -> None:
        if not all(isinstance(part, str) for part in (name, in_params, out_params, body, preamble)):
            raise TypeError("A worklet's parameters, body, name and preamble are strings.")
        if not _NAME.fullmatch(name) or len(name) > 100:
            raise ValueError(f"A worklet's name is up to 100 letters, digits and underscores, not {name!r}.")
        self.name = name
        self.inputs = self._parse(in_params, is_output=False)
        self.outputs = self._parse(out_params, is_output=True)
        self.parameters = self.inputs + self.outputs
        self._check_parameters()

        #: The texts by the names of the files that the compilers take them to be.
        self.parts = {
            "preamble": re.sub(r"\r\n?", "\n", preamble),
            "body": re.sub(r"\r\n?", "\n", body),
            "parameters": "\n".join(f"{each.type} {each.name}" for each in self.parameters),
        }
        helpers = self._check_code("preamble")
        words = set(_NAME.findall(self._check_code("body")))
        names = {each.name for each in self.parameters}
        roles = {each.role for each in self.parameters}

        self.is_grid = "near" in roles
        offered = ("i", "size", "index", "shape") if self.is_grid else ("i", "size")
        #: The variables that the body gets beside its parameters.
        self.implied = tuple(word for word in offered if word in words - names)
        self.is_compute_bound = _TRANSCENDENTAL.search(f"{helpers} {' '.join(words)}") is not None
        self.can_fail = "raw" in roles or "RaiseError" in body + preamble

    def quote(self, part: str, line: int, message: str) -> str:
        """The message for an error on a line of a part, counted from 1, with that line beneath it."""
        lines = self.parts[part].rstrip().split("\n")
        line = max(min(line, len(lines)), 1)
        where = "parameters" if part == "parameters" else f"line {line} of the {part}"
        return f"{self.name}, {where}: {message}\n    {lines[line - 1].strip()}"

    def _parse(self, declarations: str, is_output: bool) -> tuple[Parameter, ...]:
        roles = ("raw", *REDUCTIONS) if is_output else ("raw", "near")
        parameters = []
        for declaration in declarations.split(",") if declarations.strip() else ():
            words = declaration.split()
            if len(words) not in (2, 3) or (len(words) == 3 and words[0] not in roles):
                raise ValueError(
                    f"{self.name}: {declaration.strip()!r} is not a type and a name, such as 'float32 x'. "
                    f"Before an {'output' if is_output else 'input'} may come one of {', '.join(roles)}."
                )
            *role, type_name, name = words
            if type_name not in TYPES and not re.fullmatch("[A-Z]", type_name):
                raise ValueError(
                    f"{self.name}: {type_name!r} is neither a capital letter nor one of {', '.join(TYPES)}."
                )
            if not _NAME.fullmatch(name) or name.lower().startswith("vtkmlike") or name in TYPES:
                raise ValueError(f"{self.name}: a parameter cannot be named {name!r}.")
            if _KEYWORDS.fullmatch(name):
                raise ValueError(f"{self.name}: a parameter cannot be named {name!r}, which C++ reserves.")
            parameters.append(Parameter(name, type_name, "".join(role), is_output))
        return tuple(parameters)

    def _check_parameters(self) -> None:
        if not self.outputs or len(self.parameters) > _MOST_PARAMETERS:
            raise ValueError(f"{self.name} needs an output, and at most {_MOST_PARAMETERS} parameters.")
        taken = {each.type for each in self.parameters}
        for each in self.parameters:
            if each.name in taken:
                raise ValueError(f"{self.name}: the name {each.name!r} is used twice.")
            taken.add(each.name)

    def _check_code(self, part: str) -> str:
        """Refuses what would reach into the code around a part. Returns it without comments and literals."""
        text = self.parts[part]
        if len(text) > _LONGEST_TEXT or "\0" in text:
            raise ValueError(
                f"{self.name}: the {part} has a null character, or over {_LONGEST_TEXT:,} others."
            )

        def refuse(within: str, position: int, message: str) -> CompileError:
            return CompileError(self.quote(part, within.count("\n", 0, position) + 1, message))

        def blank(match: re.Match[str]) -> str:
            if match["open"] is not None:
                raise refuse(text, match.start(), "this comment has no end")
            return " " + "\n" * match[0].count("\n")

        code = _NOT_CODE.sub(blank, text)
        if directive := re.search(r"#[ \t]*(include|line)\b", code):
            raise refuse(code, directive.start(), f"a worklet cannot use #{directive[1]}")
        opened = []
        for brace in re.finditer("[{}]", code):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                opened.pop()
            else:
                raise refuse(code, brace.start(), "this } closes nothing")
        if opened:
            raise refuse(code, opened[-1], "this { is never closed")
        return code
