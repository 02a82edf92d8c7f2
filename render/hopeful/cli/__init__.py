"""The `hopeful` command: one thin module for each subcommand."""
