"""The parts of the rescaling: its finished levels, and the steps from each to the next."""
