"""Check that every public name has a numpydoc docstring. `make lint` runs this.

Docstrings are read from the imported package, since `takes` fills in some of their parameters.
"""

import inspect
import sys
from collections import ChainMap

from numpydoc.validate import validate

import hopeful

REQUIRED = {
    "GL08",  # a docstring
    "SS01",  # with a summary,
    "PR01",  # every parameter,
    "PR02",  # no parameter that does not exist,
    "PR07",  # what each one means,
    "RT01",  # what is returned,
    "YD01",  # or yielded,
}
AN_EXAMPLE = "EX01"
# Users read these two's fields. Their methods are the engine's own arithmetic.
PLAIN_DATA = hopeful.Interval, hopeful.Window


def public_names(module):
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.ismodule(value):
            yield from public_names(value)
        elif callable(value):
            yield f"{module.__name__}.{name}", value


def faults():
    for name, value in public_names(hopeful):
        checks = [(name, REQUIRED | {AN_EXAMPLE})]
        if inspect.isclass(value) and value not in PLAIN_DATA:
            ours = (base for base in value.__mro__ if base.__module__.startswith("hopeful"))
            for member, own in ChainMap(*map(vars, ours)).items():
                is_method = inspect.isfunction(own) or isinstance(own, classmethod | staticmethod)
                if is_method and not member.startswith("_"):
                    checks.append((f"{name}.{member}", REQUIRED))
        for checked, codes in checks:
            errors = validate(checked)["errors"]
            yield from (f"{checked}: {message}" for code, message in errors if code in codes)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
