"""What matplotlib draws: axes, keys, marks, and the plots of stars and games."""
