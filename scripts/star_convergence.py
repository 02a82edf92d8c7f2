"""Follow a star to its limit, finding it again in the cells of each level."""

from math import hypot

from hopeful import Tower, convergence

result = convergence(Tower("1,1", "ones:0,5..9,11"), depth=12, x=(0, 4), y=(1, 4))
(chain,) = result.chains
print("limit point: ({}, {})".format(*chain.limit))
for link in chain.links:
    away = hypot(*link.offset)
    print(f"level {link.level:2}: cell {link.x, link.y}, {away:.6f} away, found in {link.found}")
print("It keeps to the paper's formula." if result.ok else "It departs from the paper's formula.")
