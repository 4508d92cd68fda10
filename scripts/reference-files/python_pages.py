"""Writes the Python half of the reference into the folder python/. scripts/reference runs it.

Whatever it prints on the standard error counts as a failure.
"""

import inspect
import sys
from importlib import import_module
from pathlib import Path

# Neither is installed where this file is checked for types.
pdoc = import_module("pdoc")
package = import_module("vtkmlike")

public = {name: getattr(package, name) for name in package.__all__}
for name, value in public.items():
    if (inspect.isclass(value) or inspect.isfunction(value)) and not value.__doc__:
        print(f"vtkmlike.{name} has no docstring", file=sys.stderr)

# The filters are methods of private base classes, which pdoc leaves out. So each class takes them as its own.
for value in filter(inspect.isclass, public.values()):
    for base in value.__bases__:
        if base.__module__.startswith("vtkmlike.") and base not in public.values():
            for name, member in vars(base).items():
                if not name.startswith("_") and name not in vars(value):
                    setattr(value, name, member)

pdoc.render.configure(docformat="numpy", show_source=False)
pdoc.pdoc("vtkmlike", output_directory=Path("python"))
