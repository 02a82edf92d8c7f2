"""One thin module for each subcommand, which it holds under its own name."""
