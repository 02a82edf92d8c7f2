"""A view becomes polygons, which SVG, PDF, EPS and TikZ share."""
