"""Time hopeful beside its peers, and print the ratios as Markdown.

python scripts/benchmark.py [GROUP...]
"""

import sys
from importlib import import_module

GROUPS = (
    "evolve",
    "tower",
    "pictures",
    "animations",
    "stars",
    "convergence",
    "game",
    "checks",
    "survey",
    "life",
    "reading",
    "functions",
    "gallery",
    "explorer",
    "release",
    "commands",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"unknown group {unknown.pop()}: use some of {', '.join(GROUPS)}")
    print(
        "| work | hopeful | compared with | its time | ratio | target |\n|---|---|---|---|---|---|"
    )
    for group in sys.argv[1:] or GROUPS:
        for row in import_module(f"benchmarks.{group}").rows():
            print(row, flush=True)
