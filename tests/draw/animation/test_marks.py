"""What is drawn beside the cells: the card, rings, lettering and the least ink."""

import numpy as np
from skimage.measure import label

import oracles
from hopeful import Tower, animate
from hopeful.draw.animation.captions import Caption, caption_ink
from hopeful.draw.palettes import LIGHT
from pictures import film, played, showing


def test_the_card_copies_each_cell_and_each_reach(folder):
    path = animate.rescale(Tower("1,3", "bits:1011"), "a.gif", level=1, steps=8, caption=False)
    frames, durations, _ = film(path)
    split, widened = [frame for frame, time in zip(frames, durations, strict=True) if time > 400][
        2:4
    ]

    def cells(frame, colour):
        """The middles of the card's cells of one colour, from left to right."""
        patches = label(showing(frame[len(frame) // 4 :], colour))
        return sorted(np.nonzero(patches == k)[1].mean() for k in range(1, patches.max() + 1))

    ones, copies = np.array(cells(split, LIGHT.ink)), cells(split, LIGHT.accent)
    pitch = copies[0] - ones[0]
    assert np.allclose(
        (np.array([ones, copies]) - ones[0]) / pitch, [[0, 4, 6], [1, 5, 7]], atol=0.2
    )
    reach = np.array(cells(widened, LIGHT.accent))
    assert np.allclose((reach - reach[0]) / pitch, [0, 7, 8, 9], atol=0.4)


def test_a_fade_rings_the_stars_and_covers_none(folder):
    options = {"x": (0, 12), "y": (0, 12), "size": (384, 384), "caption": False}
    frames, durations, _ = film(
        animate.rescale(Tower("1,0", "step"), "a.gif", level="4..5", style="fade", **options)
    )
    ringed = [frame for frame, time in zip(frames, durations, strict=True) if time > 400][1]
    stars = oracles.lone_zeros((2, 1, 0, 0), "step:0", 5, range(383), range(383))
    assert all(showing(ringed[y, x], LIGHT.paper) for x, y in stars)
    assert stars
    assert showing(ringed, LIGHT.accent).any()


def test_stars_too_crowded_for_rings_are_coloured(folder):
    options = {"x": (0, 16), "y": (0, 16), "size": (128, 128), "caption": False}
    path = animate.rescale(Tower("0,0", "step"), "a.gif", level="2..3", style="fade", **options)
    frames, durations, _ = film(path)
    marked = [frame for frame, time in zip(frames, durations, strict=True) if time > 400][1]
    x, y = np.transpose(oracles.lone_zeros((2, 0, 0, 0), "step:0", 3, range(127), range(127)))
    assert (marked[y, x] == (251, 205, 165)).all()


def test_a_lone_one_stays_visible_while_it_grows(folder):
    tower, look = Tower("2,0,1,1", "single"), {"steps": 2000, "size": (40, 40), "caption": False}
    frames = played(animate.evolve(tower, "a.gif", frames=5, palette="mono", **look))
    assert np.array_equal(frames[1][:15] < 255, frames[-1][:15] < 255)
    assert (frames[1][:15] < 255).any()


def test_subscripts_drop_and_superscripts_rise():
    def height(text):
        return np.nonzero(caption_ink(Caption(text), (200, 48), 1))[0].mean()

    assert height("_{2}") + 3 < height("2") < height("^{2}") - 3
