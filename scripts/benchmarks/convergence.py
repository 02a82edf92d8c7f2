from benchmarks.timing import HOPEFUL, alone, command, faster, seconds
from hopeful import Tower, Triangle, convergence, evolve, levels, locate


def under(work, time, most):
    return alone(work, time, f"target: under {most} s" + ("" if time < most else " **missed**"))


def rows():
    yield under("`hopeful converge`", seconds(command(*HOPEFUL, "converge"), 3), 2)
    deep = command(*HOPEFUL, "converge", "--depth", "1000")
    yield under("`hopeful converge --depth 1000`: 30 chains", seconds(deep, 1), 5)

    tower = Tower()
    yield alone("`levels`, 0 to 999", seconds(lambda: levels(Tower(), "0..999"), 1))

    def ours():
        (chain,) = convergence(tower, depth=6, x=(0, 4), y=(1, 4)).chains
        assert {link.found for link in chain.links} == {"simulation"}
        return chain.links

    links = ours()

    def theirs():
        for link in links:
            level = tower.rule_at(link.level), tower.start.at_level(link.level)
            whole = evolve(*level, *tower.window().cells(link.level))
            assert Triangle(link.x, link.y, 1) in locate(whole).stars

    peer = "`evolve` and `locate` on its whole levels"
    yield faster("one chain, simulated to level 7", seconds(ours), peer, seconds(theirs, 3), 10)
