"""The triangle placing game with blocking, from section 3 of the paper."""
