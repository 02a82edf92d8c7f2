"""The cellular automaton CA(Γ, L, R, B) on the infinite line."""
