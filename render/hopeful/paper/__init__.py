"""The paper's figures, and three that it lacks.

Each module has a `TITLE`, `NOTES` on the choices that were made, and `draw`, whose keywords are
what users may override. `gallery.FIGURES` lists them.
"""
