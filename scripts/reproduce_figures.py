"""Regenerate two of the paper's figures for a journal's column, and one with other parameters."""

import hopeful

hopeful.figures("my-figures", [7, 8], width="85mm", font_size=8, format="pdf")

variant = hopeful.figure(7, rules=["1,0", "3,1"], start="ones:0,2..4", steps=20)
hopeful.save_plot(variant, "my-figures/figure-07-variant.png")
