"""`hopeful check`, beside version 0.1.0."""

from benchmarks.timing import HOPEFUL, alone, faster, first_release, seconds_and_megabytes


def rows():
    with first_release() as released:
        for level, target in ((6, None), (8, 2)):
            words = "check", "--level", str(level)
            ours, megabytes = seconds_and_megabytes(*HOPEFUL, *words)
            theirs, before = seconds_and_megabytes(*released, *words)
            work, peer = f"`{' '.join(words)}`, {megabytes:.0f} MB", f"0.1.0, {before:.0f} MB"
            yield faster(work, ours, peer, theirs, target)
    for largest in ("5,5,5", "9,9,9"):
        time, megabytes = seconds_and_megabytes(*HOPEFUL, "check", "theorem1", "--table", largest)
        yield alone(f"`check theorem1 --table {largest}`", time, f"{megabytes:.0f} MB")
