"""The paper's figures, and four that it lacks.

`catalogue` lists them with their parameters. Each has a module whose `draw` fills a page, and
returns notes on what it shows and on the choices that were made.
"""
