"""Regenerate two of the paper's figures, and then Figure 7 with other parameters."""

import hopeful

hopeful.figures("my-figures", [7, 8])

variant = hopeful.figure(7, rules=["1,0", "3,1"], start="ones:0,2..4", steps=20)
variant.savefig("my-figures/figure-07-variant.png")
