"""Follow a star to its limit, finding each one again by direct simulation of its level."""

from math import dist

from hopeful import Tower, Triangle, evolve, locate

tower = Tower("1,1", "ones:0,5..9,11")
first = next(star for star in tower.stars(1, steps=32) if star.fertile)
print("limit point: ({}, {})".format(*first.limit))

for star in first.chain(10):
    rule, start = tower.rule.at_level(star.level), tower.start.at_level(star.level)
    around = evolve(rule, start, range(star.x - 2, star.x + 3), range(star.y - 2, star.y + 3))
    assert Triangle(star.x, star.y, 1) in locate(around).stars
    print(
        f"level {star.level:2}: cell {star.x, star.y}, {dist(star.position, first.limit):.6f} away"
    )
