"""Testing the paper against direct simulation, and surveying starts for its open question."""
