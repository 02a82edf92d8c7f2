"""The tower of rescaled automata: its cells, triangles and stars at any level."""
